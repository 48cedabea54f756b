"""English reviews, parsed by spaCy's en_core_web_sm."""

import re
from importlib.util import find_spec
from pathlib import Path

from compend.text.languages.en.opinions import aspects, expressions, flaws, spelling
from compend.text.languages.rules import ReviewRules, word_set

_JAPANESE = re.compile("[ぁ-ゖ][^ぁ-ゖ]{0,9}[ぁ-ゖ]")
_UNREAL = (
    r"(?i)\b(?:(?:sh|w|c)ould (?:be|make)|wish|please|(?<!get )(?<!got )used to|supposed to"
    r"|up until|needs? to be)\b"
)
_TURN = (
    r"(?i)(?=[ ,;.!?—n])(?:"  # which spares trying each choice at each letter
    r"(?P<within>\bnot (?:only|just)\b[^.;]{0,80}? but)|"
    r"(?<!thing)(?<!\ball) (?=(?:but|however|although|except|whereas)\b)|, (?=though|yet)"
    r"|; | [-–—]+ |—|\.{2,} ?|(?<=[a-z]{2})[.!?]+(?=[a-z]{2}|i\b)(?!com|org|net)"
    r"|(?:,(?: and)?| and) (?=(?:the|it|its|i|we|they|there|now|my|this)\b))"
)


def _parser(own: Path | None) -> Path:
    if own:
        return own
    if (installed := find_spec("en_core_web_sm")) and installed.origin:
        return Path(installed.origin).parent
    from compend.text.languages.en.opinions.parser_download import english_parser

    return english_parser()


REVIEWS = ReviewRules(
    parser=_parser,
    lexicon=Path(__file__).with_name("lexicon.txt"),
    words=spelling.words,
    keys=spelling.keys,
    noun_key=spelling.noun_key,
    noun_head=spelling.singular,
    has_cue=expressions.has_cue,
    judgements=expressions.judgements,
    flaws=flaws.FLAWS,
    points_at_product=flaws.POINTS_AT_PRODUCT,
    as_subject=r"^(?:all (?:of )?)?(?:the |our )?({0})\b|\b({0}) (?:is|was|are|were)\b",
    turn=_TURN,
    denial_reach=range(1, 5),
    this=("this", "these"),
    products=("app", "applic", "game", "program", "tool"),
    vague=word_set(
        "ability version function functionality process side problem issue injury illness"
    ),
    sure_complaint=0.99,
    in_general="{0} in general",
    absent="no {0}",
    other="ja",
    is_in_other=lambda text: not text.isascii() and bool(_JAPANESE.search(text)),
    harm=r"(?i)\b(?:(?:un)?safe|danger|hazard|harm|serious)",
    joined="{0} ({1})",
    most_parsed=120_000,
    longest_name=4,
    supposes=r"(?i)(?:(?:and|but|so) )?(?:if|unless|whether)\b",
    unreal=_UNREAL,
    aspect_verbs=aspects.ASPECT_VERBS,
)
