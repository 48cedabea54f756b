"""Slides, each as a page with its title for a heading."""

import io
from collections import Counter
from collections.abc import Iterator

from pptx.package import Package as Deck

from compend.document import Document
from compend.readers.builder import Draft, document_of, single_spaced
from compend.readers.items import notify
from compend.readers.prose.labels import holds_sentence
from compend.readers.prose.package import Package, core_properties
from compend.readers.prose.slides.shapes import Slide
from compend.readers.source import Source, damage_reported

_FEWEST_FOOTERS = 3


def read_slides(source: Source) -> Iterator[Document]:
    with damage_reported("PowerPoint file"):
        stated, date = core_properties(Package(source.data, Counter()))
        # `Presentation` would refuse a show or a template.
        deck = Deck.open(io.BytesIO(source.data)).main_document_part.presentation
        size = deck.slide_height, deck.slide_width
        count = len(deck.slides)
        slides = {
            number: Slide(slide, number, size)
            for number, slide in enumerate(deck.slides, 1)
            if slide.element.get("show") not in ("0", "false")
        }
    wanted = source.options.wanted_pages(count)
    if hidden := [str(number) for number in wanted if number not in slides]:
        notify(source.name, f"hidden slides are left out: {', '.join(hidden)}.")
    _drop_footers(list(slides.values()))
    for slide in slides.values():
        slide.title = slide.title or _typed_title(slide.body)
    levels = _levels(slides)
    drafts = []
    for number in filter(slides.__contains__, wanted):
        slide = slides[number]
        if slide.title:
            drafts.append(Draft([(number, slide.title)], "heading", levels[number]))
        drafts += slide.body + slide.notes
    # A deck's properties are too often those of its template.
    title = next((slide.title for slide in slides.values()), "") or stated or None
    yield document_of(drafts, "page", has_all_headings=True, id=source.name, title=title, date=date)


def _drop_footers(slides: list[Slide]) -> None:
    """Take out the lines that were typed on most slides, and not put in the footer's place."""
    counts = Counter(text for slide in slides for text in {each.text for each in slide.body})
    most = max(_FEWEST_FOOTERS, len(slides) // 2 + 1)
    for slide in slides:
        slide.body = [
            each for each in slide.body if each.kind != "prose" or counts[each.text] < most
        ]


def _typed_title(body: list[Draft]) -> str:
    """Take out a slide's first line, if it is a label. Some decks are made only of text boxes."""
    is_title = body and body[0].kind == "prose" and not holds_sentence(body[0].text)
    return single_spaced(body.pop(0).text) if is_title else ""


def _levels(slides: dict[int, Slide]) -> dict[int, int]:
    """The first slide may head them all, and a later divider those up to the next."""
    levels = {}
    top = under = 1
    for number, slide in slides.items():
        levels[number] = top if slide.is_divider else under
        if slide.is_divider and slide.title:
            under = top + 1
            top += len(levels) == 1
    return levels
