"""Common additions to Markdown that CommonMark would read as text, as rules for markdown-it.

Being rules of the parser, they leave code and escaped characters alone.
"""

import re
from collections.abc import Callable
from html import escape
from typing import Any

from compend.readers.prose.web.formulas import from_tex

# It stands for whatever a site would put there, as a picture does.
_UNKNOWN = "<img>"
_BETWEEN_PRICES = re.compile(r"[^\W\d]{3}|[^\n -~]|\A\d[\d.,]* (?:[a-z]{2} )?\d[\d.,]*\Z")


def _formula(match: re.Match[str]) -> str | None:
    tex = match["display"] or match["quoted"] or match["inline"]
    # Words between two dollar signs are more likely between two prices.
    if not re.search(r"[\\^_{=]|\A\n", tex) and _BETWEEN_PRICES.search(tex):
        return None
    display = "block" if tex.startswith("\n") else "inline"
    return f"<math display={display}><mtext>{escape(from_tex(tex))}</mtext></math>"


_RULES: dict[str, list[tuple[re.Pattern[str], Callable[[re.Match[str]], str | None]]]] = {
    "$": [
        (
            re.compile(
                r"\$\$(?P<display>[^$]+)\$\$(?!\$)|\$`(?P<quoted>[^$`]+)`\$"
                r"|(?<![A-Za-z\d$])\$(?![\s$])(?P<inline>[^$`]+)(?<![\s\\(/-])\$(?![A-Za-z\d{(])"
            ),
            _formula,
        )
    ],
    "[": [
        # A footnote's mark. Others need a note to go with them: "[^a-z]" is what it looks like.
        (re.compile(r"\[\^\d+\]"), lambda _: ""),
        # Wiki links.
        (
            re.compile(r"\[\[(?=[^\W\d]|[^\[\]|]*\|)(?:[^\[\]|]*\|)?([^\[\]|\n]+)\]\](?![(\[])"),
            lambda link: escape(link[1]),
        ),
    ],
    "!": [(re.compile(r"!\[\[[^\[\]]+\]\]"), lambda _: _UNKNOWN)],
    "{": [
        # The tags of templates, then MDX's comments and the attributes of headings and links.
        (re.compile(r"\{\{[<%][^{}]*\}\}|\{%[^{}]*%\}"), lambda _: _UNKNOWN),
        (re.compile(r"\{/\*[^{}]*\*/\}|\{: [^{}]*\}|(?<=\s)\{#[\w-]+\}\Z"), lambda _: ""),
    ],
}
FOOTNOTE = re.compile(r"\[\^[^\s\[\]]+\]")


def extension(state: Any, silent: bool) -> bool:
    """Read one of them at the parser's place, if there is one, as the HTML that it shows."""
    if state.src[state.pos] not in _RULES:
        return False
    if found := _defined_footnote(state) or _by_rule(state):
        match, markup = found
        if not silent:
            lines = "<meta" + "\n" * match[0].count("\n") + ">" if "\n" in match[0] else ""
            state.push("extension", "", 0).content = markup + lines
        state.pos = match.end()
    return found is not None


def _defined_footnote(state: Any) -> tuple[re.Match[str], str] | None:
    match = FOOTNOTE.match(state.src, state.pos, state.posMax)
    return (match, "") if match and match[0] in state.env["footnotes"] else None


def _by_rule(state: Any) -> tuple[re.Match[str], str] | None:
    for pattern, rendered in _RULES[state.src[state.pos]]:
        match = pattern.match(state.src, state.pos, state.posMax)
        if match and (markup := rendered(match)) is not None:
            return match, markup
    return None
