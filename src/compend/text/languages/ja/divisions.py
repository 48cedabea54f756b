"""How Japanese heads a document's parts, and withdraws one. The patterns are model-written."""

from compend.text.languages.rules import Division

_AND_MORE = r"(?:(?:と|及び|および|・).{1,12})?"

DIVISIONS = {
    Division.ABSTRACT: r"要旨|要約|抄録|あらまし|梗概|概要|(?:エグゼクティブ・?)?サマリー?",
    Division.OPENING: (
        rf"(?:はじめに|初めに|まえがき|序論|序章|緒言|(?:研究の?)?(?:背景|目的)|趣旨){_AND_MORE}"
    ),
    Division.FINDINGS: rf"(?:実験|調査|分析|評価)?結果{_AND_MORE}|.{{1,16}}の(?:概況|ポイント)",
    Division.DISCUSSION: r"考察|議論|分析",
    Division.CONCLUSION: (
        rf"(?:おわりに|終わりに|まとめ|むすび|結び|結論|結語|結言|(?:推定)?原因|提言){_AND_MORE}"
    ),
    Division.WORKINGS: (
        r"(?:実験|研究|調査)?方法|実験(?:設定|条件)|(?:関連|先行)研究|(?:付録|附録|別紙|別表).{0,30}"
    ),
    Division.APPARATUS: (
        r"謝辞|利益相反|著者(?:紹介|略歴|情報)|(?:用語の?)?定義|用語集|凡例|脚注|奥付"
        r"|将来.{0,12}に関する(?:注意|注記).{0,4}"
    ),
    Division.REFERENCES: r"(?:参考|引用)?文献|参考資料|外部リンク|関連項目",
}

WITHDRAWAL = (
    r"(?:本|この)(?:論文|稿|報告書?|文書|資料|規程|規則|通知|指針|ガイドライン|仕様書?)は"
    r".{0,40}(?:撤回|廃止)(?:され|し)(?:た|ました|てい)"
)
