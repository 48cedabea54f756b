"""The text of a cell, whatever type its file gave it."""


def cell_text(cell: object) -> str:
    """A cell as its spreadsheet shows it, so that the id 7 is not "7.0"."""
    if isinstance(cell, float):
        return "" if cell != cell else str(cell).removesuffix(".0")
    if isinstance(cell, bytes):
        return cell.decode(errors="surrogateescape")
    return "" if cell is None else str(cell)
