"""How much input is accepted. What is past a limit is refused before it fills 2 GB of memory."""

from compend.errors import InputError


class LimitError(InputError):
    """Input that is too large, or nested too deeply."""


class Limit:
    def __init__(self, most: int, what: str) -> None:
        self.most = most
        self.what = what

    def check(self, amount: int) -> None:
        if amount > self.most:
            raise self.error()

    def error(self) -> LimitError:
        return LimitError(f"is past the limit of {self.most:,} {self.what}. Split or simplify it.")


# A PDF or a Word file may be mostly pictures, so a file may be larger than its text.
FILE_BYTES = Limit(250_000_000, "bytes in a file")
TEXT_BYTES = Limit(100_000_000, "bytes of text")
UNPACKED_BYTES = Limit(250_000_000, "bytes once unpacked")
PDF_STREAM_BYTES = Limit(20_000_000, "bytes in one unpacked PDF stream")
RECORD_CHARS = Limit(32_000_000, "characters in a record")
ROWS = Limit(1_100_000, "rows")
CELLS = Limit(10_000_000, "cells or values")
LINES = Limit(1_000_000, "lines of mail or transcript")
MARKDOWN_LINES = Limit(300_000, "lines of Markdown")
RST_LINES = Limit(100_000, "lines of reStructuredText")
RST_CHARS = Limit(5_000_000, "characters of reStructuredText")
# Parsing a paragraph's markup takes time in proportion to the square of this.
RST_PARAGRAPH = Limit(20_000, "characters in a paragraph of reStructuredText")
# The parser searches the rest of a paragraph for the end of each mark that is never closed.
RST_FAULTS = Limit(5_000, "faults in the markup of reStructuredText")
PLAIN_LINES = Limit(5_000_000, "lines of plain text")
JSON_CONTAINERS = Limit(4_000_000, "JSON objects and arrays")
XML_TAGS = Limit(5_000_000, "XML tags")
HTML_TAGS = Limit(500_000, "HTML tags")
NESTING = Limit(250, "levels of nesting")
# Parsing Markdown takes time in proportion to this.
MARKDOWN_NESTING = Limit(40, "levels of nesting in Markdown")


def lower_byte_limits(most: int) -> None:
    """Accept no more than so many bytes, packed or unpacked, from now on in this process."""
    for limit in (FILE_BYTES, TEXT_BYTES, UNPACKED_BYTES, PDF_STREAM_BYTES):
        limit.most = min(limit.most, most)
