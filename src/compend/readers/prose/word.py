"""Word documents as they read with every tracked change accepted."""

import io
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from compend.document import Document
from compend.readers import limits
from compend.readers.builder import HEADING, ITEM, TextBuilder, ends_sentence, single_spaced
from compend.readers.conversations.logs import as_conversation
from compend.readers.office import damage_reported, open_zip, unpacked
from compend.readers.source import Source

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_CHARACTERS = {f"{_W}{tag}": text for tag, text in [("tab", " "), ("cr", "\n"), ("br", "\n")]}
_CHARACTERS[f"{_W}noBreakHyphen"] = "-"
# Deleted and moved text, readings above Japanese words, hidden text, and text boxes' second copies.
_UNSEEN = (
    ".//w:del",
    ".//w:moveFrom",
    ".//w:rt",
    ".//w:r[w:rPr/w:vanish[not(@w:val = '0' or @w:val = 'false')]]",
    ".//w:r/*/*[local-name() = 'Fallback']",
)
_NOT_PROSE = re.compile(r"toc |index |table of |.*(code|preformatted)")
_PAGE_CHARS = 4000


class _Run(NamedTuple):
    paragraph: int
    page: int
    text: str


def read_word(source: Source) -> Iterator[Document]:
    import docx

    with damage_reported("Word file"):
        _check_size(source.data)
        file = docx.Document(io.BytesIO(source.data))
        styles = {style.style_id: (style.name or "").lower() for style in file.styles}
        body = file.element.body
        for element in [element for path in _UNSEEN for element in body.xpath(path)]:
            element.getparent().remove(element)
        # python-docx makes up properties for a file that has none.
        has_properties = any(
            "core-properties" in r.reltype for r in file.part.package.rels.values()
        )
        properties = file.core_properties if has_properties else None
        title = properties and single_spaced(properties.title or "")
        created = properties and properties.created
        laid_out = body.find(f".//{_W}lastRenderedPageBreak") is not None
        paragraphs = list(_paragraphs(body, styles, laid_out))

    # Only Word records where pages end. Without that, long pages would be miscounted.
    sizes: Counter[int] = Counter()
    for _, _, runs in paragraphs:
        for run in runs:
            sizes[run.page] += len(run.text)
    by_page = laid_out or max(sizes.values(), default=0) <= _PAGE_CHARS
    builder = TextBuilder("page" if by_page else "line")
    for style, mark, runs in paragraphs:
        builder.paragraph(mark, runs[0].page if by_page else runs[0].paragraph)
        for run in runs:
            builder.add(run.text, run.page if by_page else run.paragraph)
        if style == "title":
            title = title or single_spaced("".join(run.text for run in runs))
    document = Document(
        builder.text(),
        id=source.name,
        title=title or None,
        date=created.date().isoformat() if created else None,
        places=builder.places(),
    )
    yield as_conversation(document)


def _check_size(data: bytes) -> None:
    tags = 0
    with open_zip(data) as archive:
        for member in archive.infolist():
            for piece in unpacked(archive, member):
                tags += piece.count(b"<") * ("media/" not in member.filename)
                limits.WORD_TAGS.check(tags)


def _paragraphs(
    body: Any, styles: dict[str, str], laid_out: bool
) -> Iterator[tuple[str, str, list[_Run]]]:
    """Each paragraph of prose: its style, its mark and its text."""
    page = 1
    for number, paragraph in enumerate(body.iter(f"{_W}p"), 1):
        if not len(paragraph):
            continue
        runs: list[_Run] = []
        for element in paragraph.iter(f"{_W}t", f"{_W}lastRenderedPageBreak", *_CHARACTERS):
            # A text box's paragraphs lie inside this one, and come next in their own right.
            if next(element.iterancestors(f"{_W}p")) is not paragraph:
                continue
            if element.tag == f"{_W}lastRenderedPageBreak":
                page += 1
            elif element.getparent().tag == f"{_W}r":
                page += not laid_out and element.get(f"{_W}type") == "page"
                text = _CHARACTERS.get(element.tag) or element.findtext(".")
                if runs or text.strip():
                    runs.append(_Run(number, page, text))
        named = paragraph.find(f"{_W}pPr/{_W}pStyle")
        style = "" if named is None else styles.get(named.get(f"{_W}val"), "")
        # Forms keep their prose in tables; a figure or a label is no sentence.
        in_table = paragraph.getparent().tag == f"{_W}tc"
        text = "".join(run.text for run in runs).strip()
        if text and not _NOT_PROSE.match(style) and (not in_table or ends_sentence(text)):
            yield style, _mark(paragraph, style), runs


def _mark(paragraph: Any, style: str) -> str:
    if style.startswith(("heading", "title", "subtitle")):
        return HEADING
    is_item = paragraph.find(f"{_W}pPr/{_W}numPr") is not None
    return ITEM if is_item or style.startswith(("list bullet", "list number")) else ""
