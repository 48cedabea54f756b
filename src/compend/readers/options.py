"""What a caller may say about how to read a file."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import IO

from compend.decoding import codec_named
from compend.errors import OptionError
from compend.options import Split, check_choice
from compend.readers.pages import Pages, as_typed, numbers_in


@dataclass(frozen=True, slots=True, kw_only=True)
class ReadOptions:
    """A column left as None is looked for under its usual names; "" means that there is none."""

    column: str | None = None
    group_by: str | None = None
    id_column: str | None = None
    title_column: str | None = None
    date_column: str | None = None
    rating_column: str | None = None
    speaker_column: str | None = None
    encoding: str | None = None
    format: str | None = None
    # These two are not in the repr, whose checksum is in the saved progress of a piped batch.
    pages: Pages | None = field(default=None, repr=False)
    split: Split = field(default="sentences", repr=False)
    # What opens a path that is not on this machine.
    opener: Callable[[str], IO[bytes]] | None = None
    # Whether JSON records are kept whole, as separate jobs, or give up their documents.
    as_records: bool = False

    def named_columns(self) -> list[str]:
        names = [self.column, self.group_by, self.id_column, self.title_column]
        names += [self.date_column, self.rating_column, self.speaker_column]
        return [name for name in names if name]

    def wanted_pages(self, count: int) -> list[int]:
        """The numbers, from 1 and ascending, of the pages to read from a file that has `count`."""
        return list(range(1, count + 1)) if self.pages is None else numbers_in(self.pages, count)

    def __post_init__(self) -> None:
        check_choice("split", self.split)
        if self.pages is not None:
            # As text, they can be saved with a batch's other settings.
            object.__setattr__(self, "pages", as_typed(self.pages))
        if self.encoding and codec_named(self.encoding) is None:
            raise OptionError(
                f"Unknown encoding {self.encoding!r}. "
                "Use a name such as utf-8, utf-16, cp932, euc-jp or cp1252."
            )
