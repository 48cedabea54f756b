import unicodedata

import pytest

from compend.evaluation.tokens import first_words, tokenizer


@pytest.mark.parametrize("form", ["NFC", "NFD"])
@pytest.mark.parametrize(
    ("lang", "text", "expected"),
    [
        ("de", "Die Fähre, die GROßE!", ["die", "fähre", "die", "grosse"]),
        ("ru", "Новый паром — 2 рейса.", ["новый", "паром", "2", "рейса"]),
        ("hi", "किताब नई है।", ["किताब", "नई", "है"]),
        ("ko", "배가 떠난다.", ["배가", "떠난다"]),
        ("ja", "「フェリー」が 2便。", [*"フェリーが2便"]),
        ("zh", "渡轮，开了。", [*"渡轮开了"]),
        ("th", "เรือ มา", [*"เรือมา"]),
    ],
)
def test_tokens_in_other_languages(lang, text, expected, form):
    _, tokenize = tokenizer(lang, content_only=False, stemming=True)
    assert tokenize(unicodedata.normalize(form, text)) == expected


@pytest.mark.parametrize(
    ("lang", "text", "limit", "expected"),
    [
        ("en", "  One sea-wall,\n two gulls", 3, "One sea-wall,\n two"),
        ("en", "One gull", 2, "One gull"),
        ("ja", "漁船が港に戻る。", 3, "漁船が港"),
        ("ja", "漁船が港に戻る。", 6, "漁船が港に戻る。"),
        ("zh", "渡轮 开了。", 3, "渡轮 开"),
    ],
)
def test_the_limit_counts_words_as_a_budget_does(lang, text, limit, expected):
    assert first_words(text, limit, lang).strip() == expected
