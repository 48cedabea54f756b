"""`by_section`: which sections a brief has, and how they share its budget."""

import pytest
import writing

from compend import Document, Summarizer, Turn, summarize
from compend.errors import OptionError


def text_of(*outline):
    """Each number stands for a paragraph of that many sentences, of ten words or so."""
    return "\n\n".join(
        part if isinstance(part, str) else writing.article(part, seed)
        for seed, part in enumerate(outline)
    )


def headings(texts, **options):
    return [section.heading for section in summarize(texts, by_section=True, **options).sections]


@pytest.mark.parametrize(
    ("outline", "expected"),
    [
        (["# Boats", 5, "## Oars", 5, "# Nets", 5], ["Boats", "Nets"]),
        (["# Guide", "## Boats", 5, "### Oars", 5, "## Nets", 5], ["Boats", "Nets"]),
        (["# Guide", 3, "## Part", "### Boats", 5, "### Nets", 5], [None, "Boats", "Nets"]),
        ([3, "# Boats", 5], [None, "Boats"]),
        (["# Guide", 9], [None]),
        (["# Boats", 5, "# Empty", "# Code", "```sh\nsail\n```", "# Nets", 5], ["Boats", "Nets"]),
        (["# Guide", "## Boats", 20, "## Nets", 20, "# Later", 2], ["Boats", "Nets", "Later"]),
        (["# I", "## Oars", 200, "## Sails", 200, "# II", 90], ["Oars", "Sails", "II"]),
        (["# Boats", 5, "# Nets", 5, "# Boats", 5], ["Boats", "Nets", "Boats"]),
    ],
)
def test_the_top_level_is_the_first_that_divides_the_text(outline, expected):
    assert headings(text_of(*outline)) == expected


def test_a_text_without_headings_gets_an_ordinary_summary():
    text = text_of(20, 20)
    brief, plain = summarize(text, by_section=True), summarize(text)
    assert (brief.sentences, brief.budget) == (plain.sentences, plain.budget)
    assert "sections" not in plain.to_dict()


def test_each_document_has_its_own_sections():
    documents = [
        Document(text_of("# Boats", 5, "# Nets", 5), id="a"),
        Document(text_of("", 9), id="b"),
    ]
    sections = summarize(documents, by_section=True).sections
    found = [(section.document, section.heading) for section in sections]
    assert found == [("a", "Boats"), ("a", "Nets"), ("b", None)]


@pytest.mark.parametrize("budget", [{"words": 150}, {"chars": 1000}, {"sentences": 12}, {}])
def test_a_long_section_does_not_crowd_out_the_short(budget):
    short = [part for number in range(11) for part in (f"# Note {number}", 2)]
    text = text_of("# Boats", 150, *short)
    assert len(headings(text, **budget)) == 12
    assert len({each.section for each in summarize(text, **budget).sentences}) < 12


def test_what_one_section_cannot_use_goes_to_the_others():
    brief = summarize(text_of("# Boats", 40, "# Nets", 1, "# Oars", 5), by_section=True, words=200)
    boats, nets, oars = (len(section.sentences) for section in brief.sections)
    assert boats > oars >= nets == 1
    assert brief.length > 190


def test_the_default_budget_grows_with_the_sections_up_to_a_limit():
    def budget(count):
        outline = [part for number in range(count) for part in (f"# Note {number}", 20)]
        return summarize(text_of(*outline), by_section=True).budget

    assert [budget(2), budget(6), budget(30)] == [100, 300, 1000]


def test_the_default_budget_stretches_to_hold_a_sentence_of_each_section():
    outline = [part for number in range(8) for part in (f"# Note {number}", 1)]
    assert len(headings(text_of(*outline))) == 8


@pytest.mark.parametrize("budget", [{}, {"words": 500}])
def test_references_and_thanks_get_no_section_however_much_room_there_is(budget):
    thanks = "We thank the harbour trust for its funding, and two reviewers for their comments."
    entry = "Quill, A. and Voss, I. (2019). Knots of the northern coast. Journal of Rope, 4, 1-19."
    text = text_of("# Boats", 5, "# Nets", 5, "# Acknowledgements", thanks, "# References", entry)
    assert headings(text, **budget) == ["Boats", "Nets"]


def test_a_sentence_that_two_sections_share_is_said_once():
    shared = "The harbour closes to all boats on Monday."
    text = text_of("# Boats", shared, 1, "# Nets", shared, 2, "# Oars", 9)
    brief = summarize(text, by_section=True, words=50)
    assert [section.heading for section in brief.sections] == ["Boats", "Nets", "Oars"]
    assert brief.text.count(shared) <= 1


def test_a_claim_keeps_its_refutation():
    claim = "A leaflet says that the harbour will close in May. This is false."
    brief = summarize(text_of("# Boats", 20, "# Rumours", claim), by_section=True, words=40)
    assert brief.sections[-1].text == claim


def test_a_section_is_summarized_by_its_own_subject():
    ferry = "The ferry carries cars across the sound. The ferry is old. Cars queue for the ferry."
    own = "The lighthouse was built of granite by convicts in a single summer."
    aside = "The ferry carries cars across the sound past it at noon each day."
    rest = "Visitors may climb the lighthouse. Its granite steps are steep."
    text = text_of("# Ferry", ferry, "# Lighthouse", f"{own} {aside} {rest}")
    assert summarize(text, by_section=True, sentences=2).sections[1].text == own


def test_a_query_leaves_out_the_sections_that_do_not_address_it():
    fares, dogs = "Tickets cost four pounds each way.", "Dogs need tickets of their own."
    text = text_of("# Boats", 9, "# Fares", fares, 4, "# Nets", 9, "# Dogs", 4, dogs)
    brief = summarize(text, by_section=True, query="tickets", words=80)
    assert [section.heading for section in brief.sections] == ["Fares", "Dogs"]
    assert fares in brief.text
    assert dogs in brief.text


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"kind": "reviews"}, "is for documents"),
        ({"kind": "dialogue"}, "is for documents"),
        ({"method": "lead"}, "no use for --by-section. These do: gain."),
        ({"order": "joint"}, "Leave out --order joint"),
        ({"coherence": 0}, "Leave out --coherence"),
        ({"by_section": "no"}, "True or False"),
    ],
)
def test_what_has_no_sections_is_refused(options, message):
    with pytest.raises(OptionError, match=message):
        Summarizer(**{"by_section": True} | options)


def test_a_conversation_is_refused():
    with pytest.raises(OptionError, match="--kind documents"):
        summarize(Document(turns=[Turn("My router died.", "Omar")]), by_section=True)


def test_a_caption_is_no_section():
    text = text_of("Boats", 5, "Photo: Ada Quill", 5, "Nets", 5)
    assert headings(text) == ["Boats", "Nets"]
