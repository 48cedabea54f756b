import pytest

import compend
from compend.errors import ModelError
from compend.text.opinions.lexicon import load_lexicon
from compend.text.opinions.stated import find_opinions


def found(text, tmp_path, lexicon, encoding="utf-8"):
    path = tmp_path / "words.txt"
    path.write_bytes(lexicon.encode(encoding))
    return [(each.topic, each.polarity) for each in compend.opinions(text, lexicon=path)]


@pytest.mark.parametrize(
    ("text", "lexicon", "expected"),
    [
        ("The wine is oaky.", "positive: oaky, buttery", [("wine", 1)]),
        ("The wine is not oaky.", "# Ours\n\nPositive: Oaky", [("wine", -1)]),
        ("The wine is dry.", "positive for wine: dry", [("wine", 1)]),
        ("The cake is dry.", "positive for wine: dry", [("cake", -1)]),
        ("The speaker is loud.", "negative: loud", [("speaker", -1)]),
        ("The wine is dry.", "ignore: dry", []),
        ("The cork crumbled.", "negative verbs: crumble", [("cork", -1)]),
        ("The stopper is awful.", "aspect cork: stopper, screw cap", [("cork", -1)]),
        ("The bottle is awful.", "whole: bottle", [("", -1)]),
        ("The bottle is awful.", "not aspects: bottles", [("", -1)]),
        ("The wine is good.", "", [("wine", 1)]),
        ("麺が渋かったです。", "negative：渋い、えぐい", [("麺", -1)]),
    ],
)
def test_a_users_lexicon_adds_and_overrules(tmp_path, text, lexicon, expected):
    assert found(text, tmp_path, lexicon) == expected


def test_a_users_lexicon_leaves_the_shipped_one_alone(tmp_path):
    assert found("The wine is good.", tmp_path, "negative: good") == [("wine", -1)]
    assert compend.opinions("The wine is good.")[0].polarity == 1


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp932"])
def test_a_lexicon_is_read_as_editors_save_it(tmp_path, encoding):
    lexicon = "# ラーメンの味についての言葉です\r\nnegative: 渋い, えぐい, 粉っぽい\r\n"
    assert found("麺が渋かったです。", tmp_path, lexicon, encoding) == [("麺", -1)]


def test_a_bad_lexicon_is_named(tmp_path):
    with pytest.raises(ModelError, match=r"words\.txt, line 2: .*positive: snappy"):
        found("The wine is good.", tmp_path, "positive: oaky\noaky,1")
    with pytest.raises(ModelError, match="cannot be opened"):
        compend.opinions("The wine is good.", lexicon=tmp_path / "absent.txt")


def test_only_sentences_with_opinion_words_are_parsed_and_only_once(parsed):
    held = find_opinions(
        ["Great view.", "We came by bus.", "The shelf is high.", "Great view."], load_lexicon("en")
    )
    assert parsed == ["Great view."]
    assert list(map(len, held)) == [1, 0, 0, 1]
