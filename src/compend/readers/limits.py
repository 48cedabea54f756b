"""How much input is accepted. The figures keep any one file within 2 GB of memory."""

from compend.errors import InputError

MEGABYTE = 1_000_000

# A PDF or a Word file may be mostly pictures, so a file may be larger than its text.
MAX_FILE_BYTES = 250 * MEGABYTE
MAX_TEXT_BYTES = 100 * MEGABYTE
MAX_RECORD_CHARS = 32_000_000
MAX_NESTING = 100


def check(amount: int, limit: int, what: str) -> None:
    """Refuse an amount of `what`, such as "bytes of text", that is past its limit."""
    if amount > limit:
        raise InputError(f"is past the limit of {limit:,} {what}. Split it into smaller parts.")
