"""Formulas in MathML and TeX as a line of text, or as `UNSHOWN` where a line would mislead."""

import re
import unicodedata
from collections.abc import Iterator
from typing import Any

from compend.document import UNSHOWN
from compend.readers.builder import single_spaced
from compend.readers.notation import lowered, raised

_RELATIONS = frozenset("=<>≤≥≠≈∼≡∝∈∉⊂⊆→←⇒×")
_INVISIBLE_OPERATORS = dict.fromkeys(range(0x2061, 0x2065))
_ROWS = ("math", "mrow", "mstyle", "mpadded")
_TEX_TOKEN = re.compile(r"\\[a-zA-Z]+|\\.|\s+|.", re.DOTALL)
_TEX_FONTS = frozenset("text textrm textit textbf mathrm mathit mathbf mbox operatorname".split())
_TEX_SYMBOLS = (
    dict(
        pair.split(":")
        for pair in (
            "times:× cdot:· div:÷ pm:± mp:∓ le:≤ leq:≤ ge:≥ geq:≥ lt:< gt:> ne:≠ neq:≠ approx:≈"
            " sim:∼ equiv:≡ propto:∝ in:∈ notin:∉ subset:⊂ subseteq:⊆ cup:∪ cap:∩ to:→ ll:≪ gg:≫"
            " rightarrow:→ leftarrow:← Rightarrow:⇒ infty:∞ partial:∂ nabla:∇ sum:∑ prod:∏ int:∫"
            " circ:∘ degree:° prime:′ ldots:… dots:… cdots:… ell:ℓ lambda:λ Lambda:Λ varepsilon:ε"
            " varphi:φ %:% $:$ &:& #:# _:_ {:{ }:} left: right: displaystyle: !:"
        ).split()
    )
    | dict.fromkeys((",", ";", ":", " ", "quad", "qquad"), " ")
    | {name: f" {name} " for name in "log ln exp sin cos tan min max lim det mod".split()}
)
# A longer formula is no part of a sentence that anyone would read as one line.
_LONGEST_TEX = 200


def from_mathml(math: Any) -> str:
    return _whole(_mathml(math))


def from_tex(tex: str) -> str:
    if len(tex) > _LONGEST_TEX:
        return UNSHOWN
    return _whole(_tex_group(iter(_TEX_TOKEN.findall(tex))))


def _whole(text: str) -> str:
    return UNSHOWN if UNSHOWN in text else single_spaced(text.replace("^∘", "°"))


def _mathml(element: Any) -> str:
    tag = element.tag.rpartition(":")[2]
    if tag in ("mi", "mn", "mo", "mtext", "ms") or (tag == "math" and len(element) == 0):
        text = "".join(element.itertext()).translate(_INVISIBLE_OPERATORS)
        if tag == "mtext":
            return text
        text = text.strip()
        # The name of a function or a unit stands apart from what is beside it.
        is_apart = text in _RELATIONS or (tag == "mi" and len(text) > 1)
        return f" {text} " if is_apart else text
    if tag in ("mspace", "mphantom"):
        return " "
    parts = list(map(_mathml, element.iterchildren("*")))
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
            return _fraction(above, below)
        case "msqrt", _:
            return _root("".join(parts))
    return "".join(parts) if tag in _ROWS else UNSHOWN


def _tex_group(tokens: Iterator[str]) -> str:
    pieces = []
    while (token := next(tokens, "}")) != "}":
        pieces.append(_tex_atom(token, tokens))
    return "".join(pieces)


def _tex_atom(token: str, tokens: Iterator[str]) -> str:
    def argument() -> str:
        return _tex_atom(next((token for token in tokens if not token.isspace()), "&"), tokens)

    match token:
        case "{":
            return _tex_group(tokens)
        case "^":
            return raised(argument().strip())
        case "_":
            return lowered(argument().strip())
        case "\\frac" | "\\tfrac" | "\\dfrac":
            return _fraction(argument(), argument())
        case "\\sqrt":
            return UNSHOWN if (radicand := argument()) == "[" else _root(radicand)
        case "&" | "}":
            return UNSHOWN
    if not token.startswith("\\"):
        return token.replace("~", " ")
    return argument() if token[1:] in _TEX_FONTS else _symbol(token[1:])


def _symbol(name: str) -> str:
    if name in _TEX_SYMBOLS:
        return f" {symbol} " if (symbol := _TEX_SYMBOLS[name]) in _RELATIONS else symbol
    try:
        return unicodedata.lookup(f"GREEK {'SMALL' if name.islower() else 'CAPITAL'} LETTER {name}")
    except KeyError:
        return UNSHOWN


def _fraction(above: str, below: str) -> str:
    # The spaces keep one and a half from reading as eleven halves.
    return f" {_term(above)}/{_term(below)} "


def _root(radicand: str) -> str:
    return f"√{_term(radicand)} "


def _term(text: str) -> str:
    text = text.strip()
    return text if re.fullmatch(r"[\d.]+|\w", text) else f"({text})"
