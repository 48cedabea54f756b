"""Parsing HTML into a tree whose elements know their lines."""

import re
from typing import Any

from compend.readers import limits

# What lxml would read unlike a browser, and what to put in its place.
_REPAIRS = {
    r"\x1b\[[\d;]*m": "",  # a terminal's colours
    # It parses these, as they are or as references, and then refuses to move text that holds them.
    r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]": " ",
    r"&#0*(?:[1-8]|1[124-9]|2\d|3[01]|6553[45])(?!\d);?": " ",
    r"&#x0*(?:[1-8bcef]|1[\da-f]|fff[ef])(?![\da-f]);?": " ",
    r"</p>(?=\w)": "</p> ",  # If none is open, it would run the words on either side together.
    r"</(?:html|body) *>": "",  # It would lose whatever follows.
    r"</br *>": "<br>",
    r"(<(?:wbr|embed|source|track)(?:\s[^<>]*)?)>": r"\1 />",  # It would nest each in the last.
    # An empty element tells on which line a long comment ended.
    r"<!--[^\n<>]*+\n(?:[^<-]|<(?!!--)|-(?!->))*+-->": r"\g<0><meta>",
}
_LAST_COUNTED_LINE = 65_535
LINE = "data-compend-line"  # the attribute that gives an element's line where the parser cannot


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
    for misread, repaired in _REPAIRS.items():
        text = re.sub(misread, repaired, text, flags=re.IGNORECASE)
    page = lxml.etree.fromstring(_with_late_lines_marked(text).encode(), parser)
    # The parser itself drops what is nested too deep, without a word.
    if page is not None and page.xpath("/*" * (limits.NESTING.most + 1)):
        raise limits.NESTING.error()
    return page


def _with_late_lines_marked(text: str) -> str:
    """The parser stops counting lines, so later tags are told their own."""
    *counted, rest = text.split("\n", _LAST_COUNTED_LINE)
    if len(counted) < _LAST_COUNTED_LINE:
        return text
    marked = (
        re.sub(r"<[a-zA-Z][\w-]*(?=[\s>]|$)", rf'\g<0> {LINE}="{number}"', line)
        for number, line in enumerate(rest.split("\n"), _LAST_COUNTED_LINE + 1)
    )
    return "\n".join((*counted, *marked))


def unseen_lines(source: str) -> str:
    """A tag that shows nothing and takes up as many lines, so that later words stay on theirs."""
    return "<meta" + "\n" * source.count("\n") + ">"


def line_of(element: Any) -> int:
    marked = element.get(LINE, "")
    return int(marked[:9]) if marked.isdecimal() else element.sourceline or 1
