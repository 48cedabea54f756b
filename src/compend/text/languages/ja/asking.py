"""How Japanese asks for things, and how it gives them. The patterns are model-written."""

from compend.text.languages.rules import Asking, Wanted

_NUMBER = r"[\d〇一二三四五六七八九十百千万億]"
_SPAN = "(?:[年日週時分秒]間|[かカヵヶケ箇]月)"

ASKING = Asking(
    asks=r"何[年月日時分人個回円歳]?|なに|なぜ|なん(?=で|と|て)|誰|だれ|いつ|いく[らつ]|どうやって"
    r"|どうして|どのよう|ど[このれう]|どちら|どんな|[くぐ]らい|(?:[でま]すか|の?か|は)[?。]?$",
    wants={
        Wanted.OUTCOME: "どうな[るり]",
        Wanted.MONEY: "いくら|何円",
        Wanted.SPAN: f"何{_SPAN}|期間",
        Wanted.TIME: "いつ|何(?:[年月時]|世紀|曜)",
        Wanted.NUMBER: r"いくつ|どれ[くぐだほ]|どの[くぐ]"
        "|何[日分人名個回歳度倍件本台枚位番代種%a-zァ-ヺ]",
        Wanted.PERSON: "誰|だれ|人物",
        Wanted.PLACE: "どこ|何[県市]",
        Wanted.REASON: "なぜ|何故|どうして|理由|原因",
    },
    gives={
        Wanted.MONEY: f"{_NUMBER}(?:円|ドル)|無料",
        Wanted.SPAN: f"{_NUMBER}(?:{_SPAN}|[年日分])",
        Wanted.TIME: f"{_NUMBER}(?:[年月日時]|世紀)|曜|時代",
        Wanted.NUMBER: rf"\d|{_NUMBER}[日分人名個回歳度倍件本台枚位番代種つ割]",
        Wanted.REASON: "ため|ので|[たるい]から|により|によって|理由|原因",
        Wanted.OUTCOME: "場合|とき|際|[たな]ら|[れけ]ば|ると",
    },
    for_summary="要約|要点|概要|まとめて",
    idle="教えて|説明して|ください|この(?:文[書章]|記事|資料|会議)(?:の内容)?",
)
