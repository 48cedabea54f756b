"""The inline markup of reStructuredText, as the HTML that shows it."""

import re
from collections.abc import Iterator
from html import escape
from typing import Any

from docutils import nodes

from compend.document import UNSHOWN
from compend.readers.prose.rst.parsing import Directive, Role
from compend.readers.prose.web.formulas import tex_as_html

_TITLED = re.compile(r"(.*?\S)\s*+<[^<>]*>", re.DOTALL)
# Their text is all shown, even if it ends as a link's target does.
_VERBATIM = ("", "code", "literal", "kbd", "samp", "file", "regexp", "emphasis", "strong")
_TAGS = {"sub": "sub", "subscript": "sub", "sup": "sup", "superscript": "sup", "strike": "del"}
_FORMS = {"pep": "PEP {}", "pep-reference": "PEP {}", "rfc": "RFC {}", "rfc-reference": "RFC {}"}
_PICTURE = "<img>"
_MOST_LABELS = 10  # of one section
_LONGEST_SUBSTITUTE = 1000  # one may hold others, and so grow without end


class Phrases:
    def __init__(self, document: Any) -> None:
        self._titles = dict(_labelled_titles(document))
        self._definitions = {name.lower(): to for name, to in document.substitution_defs.items()}
        self._substitutes: dict[Any, str] = {}

    def within(self, node: Any) -> str:
        return "".join(map(self._phrase, node.children))

    def _phrase(self, node: Any) -> str:
        match node:
            case nodes.Text():
                return escape(node.astext(), quote=False)
            case Role():
                return self._role(node)
            case nodes.literal():
                return f"<code>{self.within(node)}</code>"
            case nodes.footnote_reference():
                return "<del></del>"
            case nodes.citation_reference():
                return f"[{self.within(node)}]"
            case nodes.substitution_reference():
                # One that is not defined here is set in the project's configuration.
                return self._substitute(self._definitions.get(node["refname"].lower()))
            case nodes.reference():
                return f'<a href="">{self.within(node)}</a>'
            case Directive():
                return _PICTURE
            case nodes.system_message():
                return ""
        return self.within(node)

    def _substitute(self, node: Any) -> str:
        if node is not None and node not in self._substitutes:
            self._substitutes[node] = _PICTURE  # in case it holds itself
            if len(markup := self.within(node)) <= _LONGEST_SUBSTITUTE:
                self._substitutes[node] = markup.replace("\n", " ")
        return self._substitutes.get(node, _PICTURE)

    def _role(self, role: Any) -> str:
        name, text = role["name"].rpartition(":")[2], role.astext()
        if name == "math":
            return tex_as_html(role.rawsource) + "\n" * text.count("\n")
        if name.startswith("raw"):
            return UNSHOWN
        if name in _TAGS:
            return f"<{_TAGS[name]}>{escape(text)}</{_TAGS[name]}>"
        if name in ("ref", "numref") and text.lower() in self._titles:
            return self._substitute(self._titles[text.lower()])
        return f"<code>{escape(text if name in _VERBATIM else _shown(name, text))}</code>"


def _shown(role: str, text: str) -> str:
    """A cross-reference shows its title if it has one, and else a form of its target."""
    if titled := _TITLED.fullmatch(text):
        return titled[1]
    if role in _FORMS:
        return _FORMS[role].format(text.partition("#")[0])
    if role == "abbr":
        return text.partition(" (")[0]
    if role in ("guilabel", "menuselection"):
        return re.sub(r"&(?=\w)", "", text).replace("-->", "→")
    if text.startswith("~") and "/" not in text:
        text = text[1:].rpartition(".")[2]
    text = re.sub(r"\A!(?=[\w.-])", "", text)
    if role in ("func", "meth"):
        return text.lstrip(".").removesuffix("()") + "()"
    return text.lstrip(".") if role in ("class", "exc", "attr", "data", "obj", "mod") else text


def _labelled_titles(document: Any) -> Iterator[tuple[str, Any]]:
    """The title of each section that follows a `.. _label:`, after that label."""
    labels: list[str] = []
    for node in document.findall(nodes.Element):
        if isinstance(node, nodes.section):
            yield from ((label, node[0]) for label in labels)
        is_label = isinstance(node, nodes.target) and "refuri" not in node
        labels = [*labels[-_MOST_LABELS:], *node["names"]] if is_label else []
