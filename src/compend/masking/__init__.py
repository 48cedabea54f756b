"""Masking. Documents are masked once, before analysis, so that nothing made of them can leak.

    hints       which parts of a text are worth searching. Most texts have none
    folding     one spelling for full-width and other forms
    showing     the text as a quotation will show it
    numerals    the digits in a text, however they are written or spoken
    words       the words that say what a number is
    context     what those words make of one number
    cards       card numbers; `issuers` knows which could be real
    codes       their security codes
    contacts    telephone numbers, mail addresses and bank accounts
    addresses   street addresses

All but the first two are imported only when a text calls for them.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ContextDecorator
from dataclasses import replace

from compend.document import Document, Record, with_unique_ids
from compend.errors import CompendError
from compend.masking.hints import suspect_parts
from compend.options import Mask
from compend.text.characters import MASK

# Lines and cells stay, for the blocks and places that depend on them.
_ALL_BUT_LAYOUT = re.compile(r"[^\n\r\t|]")


def masked(text: str, mask: Mask | None = "cards") -> str:
    """The text, with a `MASK` for each character that is to be hidden. None means "cards"."""
    if mask == "none" or not text:
        return text
    # Only a part is searched until it shows something. Echoes of that may then be anywhere.
    if mask != "all" and not any(_secrets_in(part, mask) for part in suspect_parts(text)):
        return text
    pieces: list[str] = []
    done = 0
    for start, end in sorted(_secrets_in(text, mask)):
        if end > done:
            start = max(start, done)
            pieces += text[done:start], _ALL_BUT_LAYOUT.sub(MASK, text[start:end])
            done = end
    return "".join([*pieces, text[done:]])


def masked_record(record: Record, mask: Mask | None) -> Record:
    """A record whose fields have their declared types, with all that a summary may show masked."""
    documents = masked_documents(record.documents, mask)
    labels = [record.id, record.query, record.domain]
    id_, query, domain = shown = [label and masked(label, mask) for label in labels]
    if documents is record.documents and shown == labels:
        return record
    return replace(record, documents=documents, id=id_, query=query, domain=domain)


def masked_documents(documents: Sequence[Document], mask: Mask | None) -> Sequence[Document]:
    """Documents whose texts have the same lengths, and whose ids and groups are still apart."""
    if not _may_hold_secrets(filter(None, _strings_in(documents)), mask):
        return documents
    return [_masked_document(each, mask) for each in with_masked_names(documents, mask)]


def with_masked_names(documents: Sequence[Document], mask: Mask | None) -> Sequence[Document]:
    """Only the ids and groups are masked. Those that become the same are numbered."""
    groups = _masked_apart([*{each.group: None for each in documents if each.group}], mask)
    ids = _masked_apart([each.id for each in documents if each.id], mask)
    if not (groups or ids):
        return documents
    return [
        replace(each, id=ids.get(each.id, each.id), group=groups.get(each.group, each.group))
        for each in documents
    ]


class masked_errors(ContextDecorator):
    """A message may quote the input. Every text comes this way, and a generator is far slower."""

    def __init__(self, mask: Mask | None = "cards") -> None:
        self._mask = mask

    def __enter__(self) -> None:
        pass

    def __exit__(self, _: object, error: BaseException | None, __: object) -> None:
        if isinstance(error, CompendError):
            message = masked(str(error), self._mask)
            if message != str(error):
                error.args = (message,)
                raise error from None  # its cause would quote the same


def _may_hold_secrets(texts: Iterable[str], mask: Mask | None) -> bool:
    """One look at many short texts is far quicker than a look at each."""
    return mask == "all" or (mask != "none" and any(suspect_parts(";".join(texts))))


def _secrets_in(text: str, mask: Mask | None) -> list[tuple[int, int]]:
    """Quotations are tidied and sources are not, so neither form may show a secret."""
    from compend.masking.showing import Shown

    found, shown = _secrets_as_written(text, mask), Shown(text)
    if shown.text != text:
        found += map(shown.in_source, _secrets_as_written(shown.text, mask))
    return found


def _secrets_as_written(text: str, mask: Mask | None) -> list[tuple[int, int]]:
    from compend.masking.cards import cards_in
    from compend.masking.codes import codes_in
    from compend.masking.context import Context

    context = Context(text)
    cards = cards_in(context)
    found = [*cards, *codes_in(context, cards)]
    if mask == "all":
        from compend.masking.addresses import addresses_in
        from compend.masking.contacts import contacts_in

        found += [*contacts_in(context), *addresses_in(text)]
    return found


def _strings_in(documents: Sequence[Document]) -> Iterator[str | None]:
    for each in documents:
        yield from (each.text, each.id, each.title, each.group)
        if each.turns:
            yield "\n".join([turn.text for turn in each.turns])
            yield from {turn.speaker: None for turn in each.turns}


def _masked_document(document: Document, mask: Mask | None) -> Document:
    text, title = masked(document.text, mask), document.title and masked(document.title, mask)
    if document.turns:
        return replace(_with_masked_turns(document, mask), title=title)
    if (text, title) == (document.text, document.title):
        return document
    blocks = document.blocks and replace(document.blocks, text=text)
    return replace(document, text=text, title=title, blocks=blocks)


def _with_masked_turns(document: Document, mask: Mask | None) -> Document:
    """The turns are searched as one text, since a number or its question may be in another."""
    said = masked("\n".join([turn.text for turn in document.turns]), mask)
    speakers = [*{turn.speaker: None for turn in document.turns if turn.speaker}]
    names = _masked_apart(speakers, mask)
    turns, start = [], 0
    for turn in document.turns:
        text, speaker = said[start : start + len(turn.text)], names.get(turn.speaker, turn.speaker)
        is_same = (text, speaker) == (turn.text, turn.speaker)
        turns.append(turn if is_same else replace(turn, text=text, speaker=speaker))
        start += len(text) + 1
    return replace(document, turns=turns)


def _masked_apart(names: Sequence[str], mask: Mask | None) -> dict[str | None, str | None]:
    """What each of some different names becomes, if any changes. Two must not become one."""
    if not _may_hold_secrets(names, mask):
        return {}
    shown = [masked(name, mask) for name in names]
    apart = with_unique_ids([Document(id=name) for name in shown])
    return {name: each.id for name, each in zip(names, apart, strict=True)}
