"""Word's equations, put into MathML so that they are written out as any other formula is."""

from typing import Any

from lxml.builder import E

from compend.document import UNSHOWN
from compend.readers.prose.package import attribute, child, is_on, name_of
from compend.readers.prose.web.formulas import from_mathml

# MathML's name for each structure, and the names of its parts in order.
_STRUCTURES = {
    "sSup": ("msup", "e", "sup"),
    "sSub": ("msub", "e", "sub"),
    "sSubSup": ("msubsup", "e", "sub", "sup"),
    "f": ("mfrac", "num", "den"),
    "rad": ("msqrt", "e"),
}
_ROWS = frozenset(
    "oMath e sub sup num den fName box borderBox ins moveTo sdt sdtContent hyperlink".split()
)
_UNSEEN = frozenset(
    "del moveFrom bookmarkStart bookmarkEnd proofErr commentRangeStart commentRangeEnd".split()
)


def equation_text(equation: Any) -> str:
    return from_mathml(_mathml(equation))


def _mathml(element: Any) -> Any:
    name = "del" if element is None else name_of(element)
    settings = child(element, f"{name}Pr")
    if name in _UNSEEN or name.endswith("Pr"):
        return E.mrow()
    if name == "r":
        return E.mtext(_run_text(element))
    # A deleted structure is marked in its settings, and only its parts are left.
    if name in _ROWS or child(settings, "ctrlPr", "del") is not None:
        return E.mrow(*map(_mathml, element))
    if name == "func":
        function, argument = (_mathml(child(element, part)) for part in ("fName", "e"))
        return E.mrow(E.mspace(), function, E.mspace(), argument)
    if name == "d":
        return E.mrow(*_bracketed(element, settings))
    if name in _STRUCTURES and _is_plain(element, settings):
        tag, *parts = _STRUCTURES[name]
        return E(tag, *(_mathml(child(element, part)) for part in parts))
    return E.merror()


def _run_text(run: Any) -> str:
    switches = run.iter("{*}strike", "{*}dstrike", "{*}vanish")
    if any(map(is_on, switches)) or child(run, "del") is not None:
        return ""
    texts = run.iter("{*}t", "{*}sym")
    return "".join(text.text or "" if name_of(text) == "t" else UNSHOWN for text in texts)


def _bracketed(element: Any, settings: Any) -> list[Any]:
    def sign(name: str, usual: str) -> Any:
        chosen = attribute(child(settings, name))
        return E.mtext(usual if chosen is None else chosen)

    inner = [
        each
        for part in element.iterchildren("{*}e")
        for each in (sign("sepChr", "|"), _mathml(part))
    ]
    return [sign("begChr", "("), *inner[1:], sign("endChr", ")")]


def _is_plain(element: Any, settings: Any) -> bool:
    """Whether one line can show it, unlike a cube root, a binomial or a fraction's power."""
    has_degree = any(text.text for text in element.iterfind("{*}deg//{*}t"))
    is_power = name_of(element) == "sSup" and child(element, "e", "f") is not None
    return not (has_degree or is_power or attribute(child(settings, "type")) == "noBar")
