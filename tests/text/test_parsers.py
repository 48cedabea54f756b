import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
import spacy

from compend.errors import MissingExtraError, ModelError, OptionError
from compend.text import parsers
from compend.text.parsers import parse


def subjects(doc):
    return [token.text for token in doc if token.dep_ == "nsubj"]


def test_each_sentence_has_a_parse_of_its_own():
    docs = list(parse(["The soup was cold.", "", "Our waiter smiled."], "en"))
    assert list(map(subjects, docs)) == [["soup"], [], ["waiter"]]


def test_japanese_has_the_usual_labels():
    (doc,) = parse(["朝食が美味しかったです。"], "ja")
    assert subjects(doc) == ["朝食"]


@pytest.mark.parametrize(("lang", "text"), [("en", "Prices rose again."), ("ja", "犬が吠えた。")])
def test_tags_only_leaves_out_the_dependencies(lang, text):
    (doc,) = parse([text], lang, tags_only=True)
    assert doc[0].pos_ == "NOUN"
    assert not doc.has_annotation("DEP")


def test_a_sentence_too_long_for_sudachi_is_parsed_in_part():
    (doc,) = parse(["海" * 20_000], "ja", tags_only=True)
    assert len(doc.text) == parsers.LONGEST_SENTENCE


def test_threads_get_the_same_parses():
    sentences = ["部屋が広い。", "駅が近い。", "値段が高い。"] * 4
    with ThreadPoolExecutor(4) as threads:
        found = list(threads.map(lambda text: subjects(next(parse([text], "ja"))), sentences))
    assert found == [["部屋"], ["駅"], ["値段"]] * 4


def test_a_named_folder_is_used():
    (doc,) = parse(["The soup was cold."], "en", parsers.review_rules("en").parser(None))
    assert subjects(doc) == ["soup"]


def test_a_folder_that_is_no_use_is_named(tmp_path):
    with pytest.raises(ModelError, match="holds no parser"):
        next(parse(["Hello."], "en", tmp_path))
    spacy.blank("en").to_disk(tmp_path)
    with pytest.raises(ModelError, match="no dependency parser"):
        next(parse(["Hello."], "en", tmp_path))
    with pytest.raises(OptionError, match="is for 'en'"):
        next(parse(["はい。"], "ja", tmp_path))
    (tmp_path / "config.cfg").write_text("damaged")
    with pytest.raises(ModelError, match="cannot be loaded"):
        next(parse(["Hello."], "en", tmp_path))


def test_other_languages_are_refused():
    with pytest.raises(OptionError, match="no parser for 'fr'"):
        next(parse(["Bonjour."], "fr"))


def test_a_missing_extra_names_the_install_command(monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "spacy", None)
    with pytest.raises(MissingExtraError, match=r"pip install '\.\[parse\]'"):
        next(parse(["Hello."], "en", tmp_path))
