"""docutils' parser, made to take any directive or role, and to run next to none of them.

Sphinx and its extensions add hundreds, which docutils alone would refuse with their text. Its
registries belong to the whole process, so nothing is added to them: the parser's states ask here.
"""

import re
from itertools import count, takewhile
from typing import Any, ClassVar

from docutils import frontend, nodes, utils
from docutils.parsers.rst import Parser, states

from compend.readers import limits
from compend.readers.prose.rst.directives import Kind, kind_of

# These only lay out the text that they hold. None opens a file, as that is turned off below.
_LEFT_TO_DOCUTILS = ("replace", "unicode", "list-table", "csv-table")
_DIRECTIVE = re.compile(r"\.\. +(\w[\w.:+-]*?) ?::(?: +|$)")
_VERSIONS = re.compile(r"\S+(?: +\d+\.[\d.]+$)? *")
_OPTION = re.compile(r":([\w -]+):(?: +(.*)|$)")


class Directive(nodes.General, nodes.Element):  # type: ignore[misc]
    """Has a `name`, a `kind`, an `argument` and `options`. Its children are its content."""


class Role(nodes.Inline, nodes.TextElement):  # type: ignore[misc]
    """Has a `name`. Its `rawsource` is what stood between the backquotes."""


def parse(text: str) -> Any:
    """The tree as it was written, with no transforms. No configuration file is read."""
    settings = frontend.get_default_settings(Parser)
    settings.file_insertion_enabled = settings.raw_enabled = settings.warning_stream = False
    settings.report_level = settings.halt_level = utils.Reporter.SEVERE_LEVEL + 1
    settings.line_length_limit = len(text) * settings.tab_width
    inliner = states.Inliner()
    inliner.interpreted = _role
    parser = Parser(inliner=inliner)
    parser.state_classes = _STATES
    document, faults = utils.new_document("", settings), count(1)

    def note(message: Any) -> None:
        if message["level"] >= utils.Reporter.WARNING_LEVEL:
            limits.RST_FAULTS.check(next(faults))

    document.reporter.attach_observer(note)
    parser.parse(text, document)
    return document


def _role(_: str, text: str, name: str, line: int) -> tuple[list[Any], list[Any]]:
    return [Role(utils.unescape(text, restore_backslashes=True), text, name=name.lower())], []


class _AnyDirective(states.RSTState):  # type: ignore[misc]
    nested_sm_cache: ClassVar[list[Any]] = []  # docutils' own holds machines of its own states

    def __init__(self, state_machine: Any, debug: bool = False) -> None:
        super().__init__(state_machine, debug)
        self.nested_sm_kwargs = {"state_classes": _STATES, "initial_state": "Body"}

    def inline_text(self, text: str, line: int) -> tuple[list[Any], list[Any]]:
        limits.RST_PARAGRAPH.check(len(text))
        return super().inline_text(text, line)

    def explicit_construct(self, match: re.Match[str]) -> tuple[list[Any], bool]:
        found = _DIRECTIVE.match(match.string)
        return self.directive(found) if found else super().explicit_construct(match)

    def directive(self, match: re.Match[str], **presets: Any) -> tuple[list[Any], bool]:
        if (name := match[1].lower()) in _LEFT_TO_DOCUTILS:
            return super().directive(match, **presets)
        kind = kind_of(name)
        lines, _, offset, ends_blank = self.state_machine.get_first_known_indented(
            match.end(), strip_top=False
        )
        argument, options, start = _head(kind, lines.data)
        node = Directive(name=name, kind=kind, argument=argument, options=options)
        node.line = offset + 1
        if caption := argument if name == "table" else options.get("caption"):
            node += nodes.caption("", "", *self.inline_text(caption, node.line)[0])
        elif argument and kind in (Kind.TITLED, Kind.OTHER):
            node += nodes.title("", "", *self.inline_text(argument, node.line)[0])
        for title in node.children:
            title.line = node.line
        if kind in (Kind.CODE, Kind.FORMULA):
            code = "\n".join(lines.data[start:])
            node += nodes.literal_block("", shown := code.lstrip("\n"))
            node[-1].line = node.line + start + len(code) - len(shown)
        elif kind not in (Kind.UNSEEN, Kind.INSERTION):
            self.nested_parse(lines[start:], offset + start, node)
        return [node], ends_blank


def _head(kind: Kind, lines: list[str]) -> tuple[str, dict[str, str], int]:
    """A directive's argument, its options, and the index of the line where its content starts."""
    if lines[0] and kind in (Kind.NOTE, Kind.FORMULA):
        return "", {}, 0
    if kind is Kind.CHANGE:
        versions = _VERSIONS.match(lines[0])
        lines[0] = lines[0][versions.end() :] if versions else lines[0]
        return versions[0].strip() if versions else "", {}, 0
    head = list(takewhile(str.strip, lines[1:]))
    wrapped = list(takewhile(lambda line: not _OPTION.match(line), head))
    if not lines[0] or kind is Kind.CODE:
        # Content that lacks a blank line above it is still content.
        head, wrapped = [] if wrapped else head, []
    options = {found[1]: found[2] or "" for found in map(_OPTION.match, head) if found}
    return "\n".join([lines[0], *wrapped]), options, 1 + len(head)


_STATES = [type(state.__name__, (_AnyDirective, state), {}) for state in states.state_classes]
