"""Where a Japanese sentence may be cut short, and how it warns or points at a listing.

The predicate comes last, and its negation, mood and source after it. They reach back over every
earlier clause, so a clause stands alone only if the sentence ends by plainly telling what happened.
The patterns are model-written.
"""

import re
from collections.abc import Iterator
from itertools import pairwise

from compend.text import forms
from compend.text.languages.clauses import Clauses
from compend.text.languages.ja import words

_LIGHT_VERBS = ("為る", "有る", "居る", "成る", "行く", "来る", "出来る", "れる", "られる")
_CONTINUES = "[いきぎしちびみりえけげせてでねべめれ]$"
# These look like verbs, and serve as particles.
_PARTICLE = (
    r"(?:に(?:対し|関し|つい|つき|よ[りっ]|おい|際し|向け|加え|伴い|基づき|続き|わたり|比べ|あたり)"
    r"|を(?:受け|めぐ[りっ]|巡[りっ]|通[じし]|[も持]っ|はじめ|含め|除き)|とし|ことも?あ[りっ])て?$"
)
# A report often opens by recalling what happened, and takes that for granted: "橋が落ちた事故で、".
_INCIDENT = r"(?:た|[んい]だ|いる)[一-鿿]{0,4}(?:事件|事故|問題|火災|火事|地震|災害)$"
_FOUND_OUT = r"ことが(?:\d+日、?)?(?:[わ分]かった|判明した|明らかになった)[。．]?"
_PLAIN_ENDING = r"(?:た|[んい]だ|て(?:いる|います))[。．]?$"
_QUALIFIER = (
    r"場合|[えけせてねめれ]ば|なら|たら|限り|のみ|だけ|除[いきく]|以外|条件|ただし|しかし|ものの"
    r"|[ただるす]が|けれど|のに|疑い|容疑|可能性|恐れ|おそれ|否定|否認|撤回|誤|虚偽|デマ|主張|よう"
    r"|らし|そうだ|[たるだい」]との?(?![きこ])|という|とされ|とみ|と見|によ(?:ると|れば)"
    r"|[うくぐすぶむろえけせてめれ]と(?![きこも])|はず|つもり|予定|ところだ|かもしれ|ふり|べき|たかった|そうに"
    r"|かのよ|夢|噂|うわさ|嘘|マウス|実験|訓練|想定|劇中|作中|無罪|無実|冤罪|捏造|[さかわ]せた|かけた"
)


class JapaneseClauses(Clauses):
    warning = (
        r"警告|注意|危険|重要|禁止|非推奨|廃止|ないで|てはいけ|てはな[らり]|元に戻せ|取り消せ"
        r"|失われ|^※|脆弱|悪い例|誤った"
    )
    points_at_listing = r"(?:次|以下|下記)の(?:表|コード|例|コマンド|とおり|通り)|下表|^表 ?\d"
    points_back_at_table = r"上記|上の?表|この表|^これら|^表 ?\d"

    def ends(self, sentence: str) -> Iterator[int]:
        tagged, is_plain = _tagged(sentence), re.search(_PLAIN_ENDING, sentence)
        for index, (end, _) in enumerate(tagged[:-1]):
            start, rest = sentence[:end], sentence[end:]
            if re.search(_INCIDENT, start) and re.match("で[、，]", rest):
                yield end
            elif is_plain and any(each.term in ("は", "が") for _, each in tagged[:index]):
                later = [each for _, each in tagged[index + 2 :]]
                is_clause = rest[0] in "、，" and _ends_clause(start, rest, tagged[: index + 1])
                if (is_clause and not _modifies_noun(later)) or _is_found_out(start, rest):
                    yield end

    def qualifies(self, start: str, rest: str) -> bool:
        return re.search(_QUALIFIER, rest) is not None

    def first_verb(self, sentence: str) -> int | None:
        """It is taken to begin after the particle before it, as "逮捕" does in "を逮捕した"."""
        opening = 0
        for end, form in _tagged(sentence):
            is_particle = re.search(rf"によ[るれ]$|{_PARTICLE}", sentence[:end])
            if _is_verb(form) and not is_particle:
                return opening
            if form.kind & (forms.STOP | forms.PUNCTUATION):
                opening = end
        return None


def _tagged(sentence: str) -> list[tuple[int, forms.Form]]:
    """Each word, after the offset of its end."""
    found = (words.describe(*each) for each in words.morphemes(sentence) if each[0].strip())
    return list(zip(words.word_ends(sentence), found, strict=False))


def _ends_clause(start: str, rest: str, tagged: list[tuple[int, forms.Form]]) -> bool:
    """With a verb that carries on, or with the noun that stands for one, as in "店を閉鎖、"."""
    (_, before), (_, last) = tagged[-2:]
    if before.term == "を" and re.search(r"を[一-鿿]{2}$", start):
        # A new object or subject shows that it is not the first of a list: "予算を福祉、教育に".
        return re.match(r"[、，][^、，にへ]*[をがはも]", rest) is not None
    is_verb = _is_verb(last) or (last.term == "て" and _is_verb(before))
    return is_verb and bool(re.search(_CONTINUES, start)) and not re.search(_PARTICLE, start)


def _is_found_out(start: str, rest: str) -> bool:
    return start.endswith(("た", "いる")) and re.fullmatch(_FOUND_OUT, rest) is not None


def _is_verb(form: forms.Form) -> bool:
    return form.kind == forms.VERB or form.term in _LIGHT_VERBS


def _modifies_noun(rest: list[forms.Form]) -> bool:
    """Whether the clause may be part of a longer one, as in "…し、逃げた男を" or "…したことを"."""
    for form, following in pairwise(rest):
        if form.term == "は":  # a new topic is outside any such clause
            return False
        is_noun = not following.kind & (forms.STOP | forms.PUNCTUATION | forms.VERB)
        is_adjective = form.term.endswith("い")
        if ((_is_verb(form) and not is_adjective) or form.term == "た") and (
            is_noun or following.term in ("こと", "事", "の", "物", "為", "ため")
        ):
            return True
    return False


CLAUSES = JapaneseClauses()
