"""Common additions to Markdown that CommonMark would read as text, as rules for markdown-it.

Being rules of the parser, they leave code and escaped characters alone.
"""

import re
from collections.abc import Callable
from html import escape
from typing import Any

from compend.readers.prose.web.formulas import tex_as_html
from compend.readers.prose.web.trees import unseen_lines

FOOTNOTE = re.compile(r"\[\^[^\s\[\]]+\]")
_BETWEEN_PRICES = re.compile(r"[^\W\d]{3}|[^\n -~]|\A\d[\d.,]* (?:[a-z]{2} )?\d[\d.,]*\Z")


def _formula(match: re.Match[str], _: Any) -> str | None:
    tex = match["display"] or match["quoted"] or match["inline"]
    # Words between two dollar signs are more likely between two prices.
    if not re.search(r"[\\^_{=]|\A\n", tex) and _BETWEEN_PRICES.search(tex):
        return None
    return tex_as_html(tex, is_displayed=tex.startswith("\n"))


def _footnote(mark: re.Match[str], state: Any) -> str | None:
    """A mark that is no number needs a note to go with it: "[^a-z]" is what it looks like."""
    return "" if mark[0][2:-1].isdecimal() or mark[0] in state.env["footnotes"] else None


def _times(stars: re.Match[str], state: Any) -> str | None:
    """The stars of 2*3*4 would pass for emphasis, and leave 234. Those of *n*th are emphasis."""
    opened = [chr(d.marker) * d.length for d in state.delimiters[-1:] if d.open and not d.close]
    return None if stars[0] in opened else stars[0]


_MATH = (
    r"\$\$(?P<display>[^$]+)\$\$(?!\$)|\$`(?P<quoted>[^$`]+)`\$"
    r"|(?<![A-Za-z\d$])\$(?![\s$])(?P<inline>[^$`]+)(?<![\s\\(/-])\$(?![A-Za-z\d{(])"
)
_WIKI_LINK = r"\[\[(?=[^\W\d]|[^\[\]|]*\|)(?:[^\[\]|]*\|)?([^\[\]|\n]+)\]\](?![(\[])"
_RULES: dict[re.Pattern[str], Callable[[re.Match[str], Any], str | None]] = {
    re.compile(_MATH): _formula,
    FOOTNOTE: _footnote,
    re.compile(_WIKI_LINK): lambda link, _: escape(link[1]),
    re.compile(r"(?<=[A-Za-z\d)])(?:\*(?=[A-Za-z\d(])|\*\*(?=\d))"): _times,
    # A wiki's embedded file or a template's tag stands for something unknown, as a picture does.
    re.compile(r"!\[\[[^\[\]]+\]\]|\{\{[<%][^{}]*\}\}|\{%[^{}]*%\}"): lambda *_: "<img>",
    # MDX's comments, and the attributes of headings and links.
    re.compile(r"\{/\*[^{}]*\*/\}|\{: [^{}]*\}|(?<=\s)\{#[\w-]+\}\Z"): lambda *_: "",
}


def extension(state: Any, silent: bool) -> bool:
    """Read one of them at the parser's place, if there is one, as the HTML that it shows."""
    for pattern, rendered in _RULES.items():
        match = pattern.match(state.src, state.pos, state.posMax)
        if match and (markup := rendered(match, state)) is not None:
            if not silent:
                lines = unseen_lines(match[0]) if "\n" in match[0] else ""
                state.push("extension", "", 0).content = markup + lines
            state.pos = match.end()
            return True
    return False
