"""A page's text and files, and the choices that apply to them."""

from collections.abc import Sequence
from typing import NamedTuple

from compend.document import Document, characters_in
from compend.errors import InputError
from compend.groups import pooled
from compend.masking import masked
from compend.readers import limits
from compend.readers.options import ReadOptions
from compend.server.schemas import Form
from compend.server.workspace.uploads import Reading, Upload, pasted


class Choices(NamedTuple):
    """The columns that all the tables have, and those of them that are used."""

    columns: Sequence[str] = ()
    column: str | None = None  # None if each table has its own
    can_group: bool = False
    group_by: str | None = None


class Contents(NamedTuple):
    documents: Sequence[Document]
    warnings: Sequence[str]
    refusals: Sequence[str]


class Inputs:
    def __init__(self, form: Form, most_characters: int) -> None:
        self._limit = limits.Limit(most_characters, "characters of text in a request")
        self._characters = 0
        self._uploads: dict[str, Upload] = {}
        options = ReadOptions(split=form.options.split or "sentences")
        for file in form.files:
            self._add(Upload(file.name, file.data, options), options)
        if form.text.strip():
            self._add(pasted(form.text, options), options)
        self._tables = [each.table for each in self._uploads.values() if each.table]

    @property
    def size(self) -> int:
        """The bytes that were sent, and the characters that were last read from them."""
        return sum(len(each.data) for each in self._uploads.values()) + self._characters

    @property
    def have_pages(self) -> bool:
        return any(each.is_paged for each in self._uploads.values())

    @property
    def are_reviews(self) -> bool:
        return self._are_tables and all(table.holds_reviews for table in self._tables)

    def choices(self, form: Form) -> Choices:
        """The form's choices where they apply, and otherwise the likely ones."""
        if not (tables := self._tables):
            return Choices()
        headers = [set(table.header) for table in tables]
        shared = [name for name in tables[0].header if all(name in each for each in headers)]
        # The page knows a column by its name as shown.
        by_shown: dict[str | None, str] = {masked(name, form.options.mask): name for name in shared}
        column = by_shown.get(form.column) or _agreed([table.text for table in tables])
        group = by_shown.get(form.group_by) or _agreed([table.group for table in tables])
        is_grouped = self._are_tables and form.group_by != "" and group != column
        return Choices(shared, column, self._are_tables, group if is_grouped else None)

    def read(self, form: Form, choices: Choices) -> Contents:
        options = ReadOptions(
            column=choices.column,
            group_by=choices.group_by,
            pages=form.pages if self.have_pages else None,
            split=form.options.split or "sentences",
        )
        self._characters = 0
        readings = {name: self._counted(each, options) for name, each in self._uploads.items()}
        return Contents(
            pooled({name: each.documents for name, each in readings.items()}),
            [warning for each in readings.values() for warning in each.warnings],
            [each.refusal for each in readings.values() if each.refusal],
        )

    @property
    def _are_tables(self) -> bool:
        """Whether all is tables, besides what cannot be read."""
        others = (each for each in self._uploads.values() if not each.table)
        return bool(self._tables) and all(each.is_refused for each in others)

    def _add(self, upload: Upload, options: ReadOptions) -> None:
        if upload.name in self._uploads:
            raise InputError(f"Two files are named {upload.name}. Rename one.")
        self._uploads[upload.name] = upload
        if not upload.is_paged:  # and so has been read, to see whether it is a table
            self._counted(upload, options)

    def _counted(self, upload: Upload, options: ReadOptions) -> Reading:
        reading = upload.read(options)
        self._characters += characters_in(reading.documents)
        if self._characters > self._limit.most:
            raise limits.LimitError(f"{upload.name}: {self._limit.error()}")
        return reading


def _agreed(names: Sequence[str | None]) -> str | None:
    return names[0] if len(set(names)) == 1 else None
