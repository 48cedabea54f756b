"""The cells of a table's row, which is one line of text."""

import re

BAR = re.compile(r"(?<!\S)\|(?!\S)")  # between two cells


def cells_of(row: str) -> list[str]:
    return [cell.strip() for cell in BAR.split(row)]
