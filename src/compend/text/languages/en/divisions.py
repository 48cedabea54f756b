"""How English heads a document's parts, and withdraws one. The patterns are model-written."""

from compend.text.languages.rules import Division

_AND_MORE = r"(?:(?:,| and| &) .{1,40})?"

DIVISIONS = {
    Division.ABSTRACT: (
        r"abstract|(?:executive |management |plain[- ]language |lay |author |report )?summary"
        r"|synopsis|tl;dr|in brief|at a glance|(?:key|main) (?:findings|points|messages|takeaways)"
    ),
    Division.OPENING: (
        rf"(?:introduction|background|overview|motivation|purpose|objectives?|aims?){_AND_MORE}"
        r"|description|about|what is .{1,30}"
    ),
    Division.FINDINGS: (
        rf"(?:(?:experimental |main )?results|findings){_AND_MORE}|(?:.{{1,50}} )?highlights"
        r"|summary of (?:\w+ )?(?:findings|results)"
    ),
    Division.DISCUSSION: r"(?:general )?discussion|analysis",
    Division.CONCLUSION: (
        rf"(?:(?:discussion|summary|findings) (?:and|&) )?conclusions?{_AND_MORE}"
        rf"|(?:concluding|final|closing) remarks|(?:probable |root )?causes?{_AND_MORE}"
        r"|(?:key )?recommendations?"
    ),
    Division.WORKINGS: (
        rf"(?:(?:materials?|patients|data) (?:and|&) )?method(?:s|ology)?(?:/\w+)?{_AND_MORE}"
        r"|experimental (?:set-?up|section|procedures?)|(?:related|previous|prior) work"
        r"|(?:appendix|appendices|annex|exhibits?)\b.{0,80}|supplementary (?:materials?|data)"
    ),
    Division.APPARATUS: (
        rf"(?:acknowledge?ments?|funding (?:information|statement)|grant information){_AND_MORE}"
        r"|(?:declarations? of )?(?:competing|conflicts? of) interests? (?:statement|disclosure)"
        r"|(?:declarations? of )?competing interests?|authors?['’]?s?['’]? (?:contributions?"
        r"|details|information|address(?:es)?|affiliations?)|about the authors?"
        r"|(?:data|code) availability(?: statement)?|publisher['’]s note"
        rf"|(?:certain )?(?:definitions|defined terms|glossary|terminology){_AND_MORE}"
        r"|(?:list of )?(?:abbreviations|acronyms)(?: used)?|nomenclature|requirements language"
        r"|(?:full )?copyright (?:notice|statement)|legal notices?|trademark notices?"
        r"|status of this (?:memo|document)|(?:.{1,50} )?forward[- ]looking (?:statements?"
        r"|information)|safe harbou?r statement.{0,60}|foot ?notes|end ?notes"
    ),
    Division.REFERENCES: (
        r"(?:normative |informative |selected )?(?:references|bibliography)(?: and notes| cited)?"
        r"|(?:works|literature) cited|further reading|see also|external links"
    ),
}

WITHDRAWAL = (
    r"\bthis (?:[\w-]+ ){0,2}(?:article|paper|study|report|document|page|policy|guide|manual"
    r"|version|standard|specification|notice|project|package|library) (?:[\w-]+ ){0,2}"
    r"(?:is|was|has been) (?:now |\w+ly )?(?:retracted|withdrawn|superseded|obsolete|deprecated)"
)
