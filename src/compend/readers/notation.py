"""Raised and lowered text, written so that plain text keeps its meaning."""

_RAISED = str.maketrans(
    "0123456789+-−–=()abcdefghijklmnoprstuvwxyz", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻ"
)
_LOWERED = str.maketrans("0123456789+-−–=()", "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎")
# These read the same on the line: 21st, Quillo®.
_ORDINALS = ("st", "nd", "rd", "th")
_MARKS = frozenset("®™℠©°*†‡§′″ºª,.")


def raised(text: str) -> str:
    """A superscript: "⁵" for "5", or "^(0.5)" where Unicode has no such characters."""
    core = text.strip()
    if core.lower() in _ORDINALS or _MARKS.issuperset(core):
        return text
    return text.replace(core, "™" if core == "TM" else _spelled(core, _RAISED, "^"))


def lowered(text: str) -> str:
    """A subscript: "₂" for "2", or "_(max)" where Unicode has no such characters."""
    core = text.strip()
    return text if _MARKS.issuperset(core) else text.replace(core, _spelled(core, _LOWERED, "_"))


def _spelled(text: str, characters: dict[int, int], sign: str) -> str:
    # Commas part the numbers of a citation, and stay on the line.
    if all(ord(character) in characters or character in ", " for character in text):
        return text.translate(characters)
    return sign + (text if len(text) == 1 else f"({text})")
