"""Formulas in MathML and TeX as a line of text, or as `UNSHOWN` where a line would mislead."""

import re
from html import escape, unescape
from typing import Any

from compend.document import UNSHOWN
from compend.readers.builder import single_spaced
from compend.readers.notation import lowered, raised

_RELATIONS = frozenset("=<>≤≥≠≈∼≡∝∈∉⊂⊆→←⇒×")
_INVISIBLE_OPERATORS = dict.fromkeys(range(0x2061, 0x2065))
_ROWS = ("math", "mrow", "mstyle", "mpadded")
# A command that was not understood, or the slash of "\not", which belongs over the next sign.
_UNREAD_TEX = re.compile(r"[\\⧸]")
# A formula's own macros could expand without end.
_DEFINITION = re.compile(r"\\(?:def|new|renew|Declare)")
# A longer formula is no part of a sentence that anyone would read as one line.
_LONGEST_TEX = 200


def from_mathml(math: Any) -> str:
    text = _mathml(math)
    return UNSHOWN if UNSHOWN in text else single_spaced(text.replace("^∘", "°"))


def from_tex(tex: str) -> str:
    from latex2mathml.converter import convert_to_element

    if len(tex) > _LONGEST_TEX or _DEFINITION.search(tex):
        return UNSHOWN
    try:
        # In a sentence, "10%" is a percentage far more often than the start of a comment.
        math = convert_to_element(re.sub(r"\\?%", r"\\%", tex))
    except Exception:  # Its errors have no base class of their own.
        return UNSHOWN
    for element in math.iter():
        element.text = unescape(element.text or "")
    return UNSHOWN if _UNREAD_TEX.search(text := from_mathml(math)) else text


def tex_as_html(tex: str, *, is_displayed: bool = False) -> str:
    display = "block" if is_displayed else "inline"
    return f"<math display={display}><mtext>{escape(from_tex(tex))}</mtext></math>"


def _mathml(element: Any) -> str:
    tag = element.tag.rpartition(":")[2]
    if tag in ("mi", "mn", "mo", "mtext", "ms") or (tag == "math" and len(element) == 0):
        text = "".join(element.itertext()).translate(_INVISIBLE_OPERATORS)
        if tag == "mtext":
            return text
        text = text.strip()
        # The name of a function or a unit stands apart from what is beside it.
        is_apart = text in _RELATIONS or (tag != "mn" and len(text) > 1)
        return f" {text} " if is_apart else text
    if tag in ("mspace", "mphantom"):
        return " "
    parts = list(map(_mathml, element))
    match tag, parts:
        case "semantics", [shown, *_]:
            return shown
        case "msup", [base, above]:
            return base.rstrip() + raised(above.strip())
        case "msub", [base, below]:
            return base.rstrip() + lowered(below.strip())
        case "msubsup", [base, below, above]:
            return base.rstrip() + lowered(below.strip()) + raised(above.strip())
        case "mfrac", [above, below] if element.get("linethickness") is None:
            # The spaces keep one and a half from reading as eleven halves.
            return f" {_term(above)}/{_term(below)} "
        case "msqrt", _:
            return f"√{_term(''.join(parts))} "
    return "".join(parts) if tag in _ROWS else UNSHOWN


def _term(text: str) -> str:
    text = text.strip()
    return text if re.fullmatch(r"[\d.]+|\w", text) else f"({text})"
