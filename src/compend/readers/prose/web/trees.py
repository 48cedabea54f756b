"""Parsing HTML into a tree whose elements know their lines."""

import re
from typing import Any

from compend.readers import limits

# lxml parses these, as they are or as references, and then refuses to move text that holds them.
_NOT_XML = re.compile(
    r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]|&#0*(?:[1-8]|1[124-9]|2\d|3[01]|6553[45])(?!\d);?"
    r"|(?i:&#x0*(?:[1-8bcef]|1[\da-f]|fff[ef])(?![\da-f]);?)"
)
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")
_MISREAD = re.compile(
    r"(?P<end></(?:html|body) *>)|(?P<br></br *>)|(?P<p></p>(?=\w))"
    r"|(?P<void><(?:wbr|embed|source|track)(?:\s[^<>]*)?>)"
    r"|(?P<comment><!--[^\n<>]*+\n(?:[^<-]|<(?!!--)|-(?!->))*+-->)",
    re.IGNORECASE,
)
_LAST_COUNTED_LINE = 65_535
_LINE = "data-compend-line"


def parse_html(text: str) -> Any:
    """The root element, or None if there is nothing in the page."""
    limits.HTML_TAGS.check(text.count("<"))
    return parse_own_html(text)


def parse_own_html(text: str) -> Any:
    """As `parse_html`, with no limit on tags: the text that it was made from has limits."""
    import lxml.html

    parser = lxml.html.HTMLParser(
        encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True
    )
    text = _NOT_XML.sub(" ", _COLOUR_CODE.sub("", text))
    text = _with_late_lines_marked(_MISREAD.sub(_as_browsers_read, text))
    page = lxml.etree.fromstring(text.encode(), parser)
    # The parser itself drops what is nested too deep, without a word.
    if page is not None and page.xpath("/*" * (limits.NESTING.most + 1)):
        raise limits.NESTING.error()
    return page


def _as_browsers_read(markup: re.Match[str]) -> str:
    match markup.lastgroup:
        case "end":  # The parser would lose whatever follows.
            return ""
        case "br":
            return "<br>"
        case "p":  # If none is open, it would run the words on either side together.
            return "</p> "
        case "void":  # It would nest each one within the last.
            return markup[0][:-1] + " />"
    # An empty element tells on which line a long comment ended.
    return markup[0] + "<meta>"


def _with_late_lines_marked(text: str) -> str:
    """The parser stops counting lines, so later tags are told their own."""
    *counted, rest = text.split("\n", _LAST_COUNTED_LINE)
    if len(counted) < _LAST_COUNTED_LINE:
        return text
    marked = (
        re.sub(r"<[a-zA-Z][\w-]*(?=[\s>]|$)", rf'\g<0> {_LINE}="{number}"', line)
        for number, line in enumerate(rest.split("\n"), _LAST_COUNTED_LINE + 1)
    )
    return "\n".join((*counted, *marked))


def line_of(element: Any) -> int:
    marked = element.get(_LINE, "")
    return int(marked[:9]) if marked.isdecimal() else element.sourceline or 1


def set_line(element: Any, line: int) -> None:
    element.set(_LINE, str(line))
