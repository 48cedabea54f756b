"""Japanese reviews, parsed by GiNZA. The patterns are model-written."""

from functools import lru_cache
from pathlib import Path

from compend.errors import import_extra
from compend.text.characters import has_cjk
from compend.text.languages.ja.opinions import expressions
from compend.text.languages.ja.words import morphemes
from compend.text.languages.rules import SERIOUS, ReviewRules, word_set

_FLAWS = (
    (
        SERIOUS,
        "主人|旦那|[妻夫母父娘孫](?:[がはもとのに]|親)|息子|両親|友人|友達|彼氏|誕生日|記念日|結婚"
        "|利用(?:しました|させて(?:頂|いただ)きました)|購入しました|買いました",
    ),
    (
        SERIOUS,
        r"[?？…]|・・|\.\.|^[)）」』、とがでを]|^(?:あと|後は|それ|そして|ただ|特に|強いて|欲を)",
    ),
    (0.3, "今回|前回|[私僕]|我が家|ありがとう|お世話に|[(（♪☆★]"),
    (0.15, "^[^、。はが]{1,8}も"),  # "too", with nothing before it
    (0.4, "[一-龥ァ-ヶー][。！!]*$"),  # it ends on a noun
)
_TURN = (
    "(?<=[すたいだるん])(?:が、|し、|けれども?、?|けど、?|ものの、?)"
    "|(?:[でま]す|[でま]した|ません)が、?|(?<=[いたすだんるね！？!?])\\s+"
)


def _parser(own: Path | None) -> Path:
    import_extra("ginza", extra="parse", purpose="Parsing Japanese")
    return own or Path(
        import_extra("ja_ginza", extra="parse", purpose="Parsing Japanese").__path__[0]
    )


def _words(text: str) -> list[str]:
    return [word.lower() for word, _ in morphemes(text)]


REVIEWS = ReviewRules(
    parser=_parser,
    lexicon=Path(__file__).with_name("lexicon.txt"),
    words=_words,
    # Out of its sentence, a word may be split and normalised in another way.
    keys=lambda expression, _: {"".join(_words(expression)), expression},
    noun_key=lru_cache(2**15)(lambda name: "".join(_words(name)).removeprefix("御")),
    noun_head=lambda word: word[-1:],
    has_cue=expressions.has_cue,
    judgements=expressions.judgements,
    flaws=_FLAWS,
    points_at_product=r"この(?:ホテル|宿|お宿|旅館|商品|製品|お?店)|こちらの",
    as_subject=r"({0})[はがも]",
    turn=_TURN,
    denial_reach=range(-4, 0),
    this=("此の",),
    products=("アプリ", "ゲーム"),
    vague=word_set("意味 機能 状態 状況 改善 侭 何度 怪我 体調不良"),
    sure_complaint=0.7,
    in_general="{0}全般",
    absent="{0}（なし）",
    other="en",
    is_in_other=lambda text: not has_cjk(text) and len(text.split()) > 2,
    harm="安全|危険|危な|事故|重大",
    joined="{0}の{1}",
    most_parsed=12_000,
    longest_name=6,
    terms_in_word=1.5,
)
