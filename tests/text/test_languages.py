import subprocess
import sys

import pytest

import compend
from compend.annotate.prose import Prose
from compend.text import languages
from compend.text.forms import NEGATION
from compend.text.languages import Language, for_script, language, languages_in
from compend.text.patterns import Pattern, only

FERRY = "The ferry left late on Monday. It came back at noon with forty people aboard."


class Esperanto(Language):
    is_notice = only(Pattern("^Fotis:"))


def test_a_subclass_and_one_line_add_a_language(monkeypatch):
    monkeypatch.setitem(sys.modules, "compend.text.languages.eo", sys.modules[__name__])
    monkeypatch.setitem(languages._WITH_RULES, "eo", "eo:Esperanto")
    text = "Fotis: Ida Marsh en Ostwick. La pramo foriris malfrue hodiaŭ."
    assert compend.summarize(text, lang="eo", words=50).text == "La pramo foriris malfrue hodiaŭ."


@pytest.mark.parametrize(
    ("text", "main", "tried", "splitter"),
    [
        ("It’s late.", "en", ["en"], "en"),
        ("船が出た。", "en", ["en", "ja"], "ja"),
        ("It is late.", "ja", ["ja", "en"], "en"),
        ("Es ist spät.", "de", ["de", "en"], "de"),
        ("船晚了。", "zh", ["zh", "en", "ja"], "ja"),
    ],
)
def test_rules_follow_the_script_as_well_as_the_language(text, main, tried, splitter):
    assert [each.code for each in languages_in([text], main)] == tried
    assert for_script(text, main).code == splitter


@pytest.mark.parametrize(
    ("lang", "text", "notice"),
    [("en", FERRY, "写真＝青葉町の新館。"), ("ja", "船は月曜に遅れて出た。", "Photo: Ida Marsh.")],
)
def test_a_notice_in_the_other_script_is_not_quoted(lang, text, notice):
    assert compend.summarize(f"{text}\n\n{notice}", lang=lang, chars=200).text == text


@pytest.mark.parametrize(
    ("lang", "text", "claim"),
    [
        ("en", f"{FERRY} 橋は五月に開く。それは嘘だ。", "橋は五月に開く。"),
        ("ja", "船は出た。The dam opens in May. This is false.", "The dam opens in May."),
    ],
)
def test_a_denial_in_the_other_script_is_tied_to_its_claim(lang, text, claim):
    analysis = Prose.of([compend.Document(text, id="1")], lang)
    assert analysis.ties.needs_next.tolist() == [each == claim for each in analysis.texts]


def test_a_language_with_no_folder_still_has_negations():
    assert language("de").describe("nicht").signals == NEGATION


def test_an_english_article_loads_no_rules_for_japanese_or_for_opinions():
    program = f"import sys, compend; compend.summarize({FERRY!r}); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True)
    assert "languages.en" in loaded
    assert "languages.ja" not in loaded
    assert "opinions" not in loaded
