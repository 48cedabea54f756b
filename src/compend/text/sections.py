"""Which headings each sentence is under."""

from collections.abc import Iterator, Sequence

from compend.text.sentences import Span

_UNMARKED = 99  # the level of a heading that is known only by its look: below all others


def sections(
    spans: Sequence[Span], texts: Sequence[str], opens_document: Sequence[bool]
) -> Iterator[tuple[str, ...]]:
    """For each sentence, the headings above it, outermost first."""
    above: dict[int, str] = {}  # by level
    for index, (span, opens) in enumerate(zip(spans, opens_document, strict=True)):
        if opens:
            above = {}
        if span.block.kind != "heading":
            yield tuple(above.values())
            continue
        level = span.block.level or _UNMARKED
        outer = {other: text for other, text in above.items() if other < level}
        yield tuple(outer.values())
        # An unmarked line may only lead into a list, or be a byline under the title.
        is_byline = not opens and spans[index - 1].block.kind == "heading"
        if level < _UNMARKED or not (is_byline or texts[index][-1] in ":："):
            above = outer | {level: texts[index]}
