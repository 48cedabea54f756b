import random

import pytest
import wordfreq

from compend.evaluation.porter import stem


@pytest.mark.parametrize(
    ("word", "expected"),
    [
        ("ferries", "ferri"),
        ("hopping", "hop"),
        ("hoping", "hope"),
        ("controlled", "control"),
        ("was", "was"),
        ("agreement", "agreem"),
        ("accidental", "accid"),
    ],
)
def test_worked_examples(word, expected):
    assert stem(word) == expected


def test_english_words_stem_as_in_rouge_155(perl):
    common = wordfreq.top_n_list("en", 40_000, ascii_only=True)
    words = [word for word in common if len(word) > 3 and word.isalnum()]
    assert [stem(word) for word in words] == perl.perl_stems(words)


def test_invented_words_stem_as_in_rouge_155(perl):
    pieces = [*"aeiouyyybtlswxz1", "ed", "eed", "ing", "ion", "ent", "ment", "ate", "bli", "ness"]
    draw = random.Random(0)
    words = ["".join(draw.choices(pieces, k=draw.randint(2, 6))) for _ in range(30_000)]
    words = [word for word in words if len(word) > 3]
    assert [stem(word) for word in words] == perl.perl_stems(words)
