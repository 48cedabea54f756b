"""From the lines of pages to a text's blocks, step by step."""

from compend.readers.builder import Draft
from compend.readers.prose.pdf.asides import mark_asides, mark_labels
from compend.readers.prose.pdf.breaks import paragraphs_of
from compend.readers.prose.pdf.columns import in_reading_order, usual_size
from compend.readers.prose.pdf.drafts import drafts_of
from compend.readers.prose.pdf.furniture import furniture_of
from compend.readers.prose.pdf.headings import mark_headings, with_numbers_joined
from compend.readers.prose.pdf.joins import rejoined
from compend.readers.prose.pdf.levels import set_levels
from compend.readers.prose.pdf.lines import Page
from compend.readers.prose.pdf.outline import Entry, with_outline
from compend.readers.prose.pdf.paragraphs import body_of
from compend.readers.prose.pdf.tables import with_rows
from compend.readers.prose.pdf.titles import mark_title


def flowing_text(pages: list[Page], outline: list[Entry], stated_title: str) -> list[Draft]:
    furniture = furniture_of(pages, usual_size(line for page in pages for line in page.lines))
    kept = [
        [line for line in drawn if line not in furniture]
        for page in pages
        for drawn in (page.lines, page.asides)
    ]
    body = body_of([line for drawn in kept for line in drawn])
    lines = [line for drawn in kept for line in with_rows(in_reading_order(drawn), body)]
    paragraphs = paragraphs_of(lines, body)
    mark_asides(paragraphs, body, {page.lines[0].page: page for page in pages if page.lines})
    paragraphs = rejoined(with_outline(paragraphs, outline), body)
    mark_title(paragraphs, body, stated_title)
    mark_headings(paragraphs, body)
    paragraphs = with_numbers_joined(paragraphs)
    mark_labels(paragraphs, body)
    set_levels(paragraphs)
    return list(drafts_of(paragraphs))
