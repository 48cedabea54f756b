"""Word documents as they read with every tracked change accepted."""

from collections import Counter, deque
from collections.abc import Iterator
from dataclasses import replace

from compend.document import LISTINGS, Document, PlaceUnit
from compend.readers.builder import Draft, document_of, single_spaced
from compend.readers.conversations.logs import as_conversation
from compend.readers.prose.labels import with_rows
from compend.readers.prose.minutes import in_turns, wants_prose
from compend.readers.prose.package import Package, core_properties
from compend.readers.prose.typed_headings import with_typed_headings
from compend.readers.prose.word.body import TITLE_LEVEL, Body
from compend.readers.source import Source, damage_reported
from compend.text.speakers.minutes import outranks_log

_PAGE_CHARS = 4000


def read_word(source: Source) -> Iterator[Document]:
    with damage_reported("Word file"):
        package = Package(source.data, Counter())
        body = Body(package, source.name)
        drafts = with_rows(body.drafts, ["prose"])
    title, date = core_properties(package)
    if titles := [draft for draft in drafts if draft.level == TITLE_LEVEL]:
        title = title or single_spaced(titles[0].text)
        for draft in drafts:
            if draft.kind == "heading" and draft.level:
                draft.level = max(0, draft.level) + 1

    # Only Word records where pages end. Without that, long pages would be miscounted.
    sizes: Counter[int] = Counter()
    for draft in drafts:
        for (_, page), text in draft.pieces:
            sizes[page] += len(text)
    by_page = body.is_laid_out or max(sizes.values(), default=0) <= _PAGE_CHARS

    def written(drafts: list[Draft]) -> Document:
        placed = (
            replace(draft, pieces=[(place[by_page], text) for place, text in draft.pieces])
            for draft in drafts
        )
        unit: PlaceUnit = "page" if by_page else "line"
        return document_of(placed, unit, id=source.name, title=title or None, date=date)

    # Tables and code are no part of a transcript, so they are left out while one is looked for.
    # Its speakers' names would pass for headings, so those are found only after.
    transcript = written([each for each in drafts if each.kind not in LISTINGS])
    document = as_conversation(transcript)
    if not document.turns or outranks_log(transcript.text):
        prose = written(list(_with_notes(drafts, body.notes)))
        if (minutes := in_turns(prose)).turns:
            document = prose if wants_prose(source.options) else minutes
    if not document.turns:
        drafts = with_typed_headings(
            drafts, lambda draft: None if draft.cell is not None else body.types.get(draft)
        )
        document = written(list(_with_notes(drafts, body.notes)))
    yield document


def _with_notes(drafts: list[Draft], notes: list[Draft]) -> Iterator[Draft]:
    """Notes go at the end of their section, where they part no list from what leads into it."""
    waiting = deque(notes)
    for draft in drafts:
        while draft.kind == "heading" and waiting and waiting[0].pieces[0][0] < draft.pieces[0][0]:
            yield waiting.popleft()
        yield draft
    yield from waiting
