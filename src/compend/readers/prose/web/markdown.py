"""Markdown, without its front matter, pictures or markup.

It is turned into HTML, line for line, and then read as any HTML is.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from html import escape

from markdown_it import MarkdownIt
from markdown_it.token import Token

from compend.document import Document
from compend.readers import limits
from compend.readers.builder import document_of
from compend.readers.dates import stated_date
from compend.readers.prose.labels import holds_sentence, with_bars_escaped
from compend.readers.prose.minutes import as_minutes
from compend.readers.prose.web.inline import BLOCKS
from compend.readers.prose.web.markdown_extensions import FOOTNOTE, extension
from compend.readers.prose.web.paragraphs import ROW, paragraphs_of
from compend.readers.prose.web.trees import parse_own_html, unseen_lines
from compend.readers.source import Source
from compend.text.characters import UNSPACED

_FRONT_MATTER = re.compile(r"\s*(---|\+\+\+) *\n((?s:.*?))\n(?:\1|\.\.\.) *(?:\n|\Z)")
_SETTING = re.compile(r"[\w\"'$@][\w\"'.:/ -]{0,40}?(?::(?: |$)|=)")
_FENCED_CODE = r"^[- *+.\d]*+(?P<fence>`{3,}+(?!.*`)|~{3,}+)(?s:.*?)(?:^ *(?P=fence)|\Z)"
# MkDocs indents the prose of a note or a tab, which would make it code.
_ADMONITION = re.compile(
    r"^(?:(?:!!!|\?\?\?\+?) [\w-]+(?: [a-z-]+){0,2}|===(?= \"))(?: \"(?P<title>.*)\")? *$"
    r"(?P<body>(?:\n(?:    .*|\t.*|(?=\n)))*+)",
    re.MULTILINE,
)
_FENCE_OF_CONTAINER = re.compile(r"^ *:::+ *(?:\{.*\}|[\w-]+)?(?P<title>.*)", re.MULTILINE)
_NOT_PROSE = re.compile(
    r"import (?:[\w*]+(?: as \w+)?,? )?(?:\{[^{}]*\} )?(?:from )?([\"'])[^\s\"']+\1;?(?:\n|\Z)"
    r"|export (?:const \w+ =|default (?:function\b|[({]))|\[TOC\]\Z"
)
_NOTE = re.compile(rf"^ {{0,3}}({FOOTNOTE.pattern}):", re.MULTILINE)
# An empty box stays, since it says that the thing is not done.
_TICKED_BOX = re.compile(r"\A\[[xX]\] ")
_ALERT = re.compile(r"\A\[![A-Za-z]+\][+-]?")
# CommonMark does not see bold that ends beside Japanese punctuation.
_UNREAD_BOLD = re.compile(rf"(?<={UNSPACED.pattern})\*\*|\*\*(?={UNSPACED.pattern})")
_CLAUSE = re.compile(
    r"\s*(?:\(?(?:[a-zA-Z]|[ivx]{2,5}|[IVX]{2,5}|\d{1,2})[.)] +\S|(?:\d+\.)+\d+\.? +[A-Z])"
)
_LETTERED = re.compile(r"\s*\(?(?:[abAB]|ii?|II?|[12])[.)] |\s*[\d.]+\.[12]\.? ")
_ENDS_CLAUSE = re.compile(r"(?:[:;.—–]|[;,] (?:and|or))[*_\s]*\Z")
_TAG = re.compile(
    r"<!--(?s:.*?)(?:-->|\Z)|<(?P<end>/?)(?P<name>[a-zA-Z][\w:.-]*+)(?P<rest>[^<>]*)>"
)
# A list or a line break in a cell does not end its row.
_BREAK = re.compile(rf"</?(?:br|{'|'.join(BLOCKS)})(?:[\s/][^<>]*)?>", re.IGNORECASE)
_TABLE_TAGS = ("table", "thead", "tbody", "tr", "th", "td")
_NEED_NO_END = frozenset("br hr img wbr p li dt dd td th tr col rt rp rb".split())


def read_markdown(source: Source) -> Iterator[Document]:
    limits.MARKDOWN_LINES.check(source.text.count("\n"))
    front = _front_matter(source.text)
    body = "\n" * front.count("\n") + source.text[len(front) :]
    body = _outside_code(
        _ADMONITION, lambda box: _title(box) + re.sub("\n(    |\t)", "\n", box["body"]), body
    )
    body = _outside_code(_FENCE_OF_CONTAINER, _title, body)
    paragraphs = paragraphs_of(parse_own_html("".join(_Renderer(body).pieces)))
    notes = {number for number, line in enumerate(body.split("\n"), 1) if _NOTE.match(line)}
    for paragraph in paragraphs:
        paragraph.aside |= paragraph.kind == "prose" and paragraph.pieces[0][0] in notes
    tops = (paragraph.text for paragraph in paragraphs if paragraph.block.tag == "h1")
    title, date = _field(front, "title") or next(tops, None), stated_date(_field(front, "date"))
    prose = document_of(paragraphs, "line", lines="joined", id=source.name, title=title, date=date)
    yield as_minutes(prose, source.options)


def _front_matter(text: str) -> str:
    """Prose may stand between two rules too, but its lines are not settings."""
    if not (match := _FRONT_MATTER.match(text)) or match[2].startswith("\n"):
        return ""
    lines = [line for line in match[2].split("\n") if line and line[0] not in " \t#-[]{}"]
    settings = sum(_SETTING.match(line) is not None for line in lines)
    return match[0] if 2 * settings > len(lines) else ""


def _field(front_matter: str, name: str) -> str | None:
    match = re.search(rf"(?im)^{name} *[:=](.*)", front_matter)
    return match[1].strip().strip("\"'") or None if match else None


def _outside_code(pattern: re.Pattern[str], new: Callable[[re.Match[str]], str], text: str) -> str:
    """Replace a pattern, except between fences."""
    either = re.compile(f"{_FENCED_CODE}|{pattern.pattern}", re.MULTILINE)
    return either.sub(lambda found: found[0] if found["fence"] else new(found), text)


def _title(box: re.Match[str]) -> str:
    """A box's title is only a label, unless it is a sentence."""
    title = (box["title"] or "").strip(" []")
    return title if holds_sentence(title) else ""


class _Renderer:
    """Writes HTML in which each word is on the same line as in the Markdown."""

    def __init__(self, text: str) -> None:
        self._parser = MarkdownIt("commonmark", {"maxNesting": limits.MARKDOWN_NESTING.most + 2})
        self._parser.enable(["table", "strikethrough"])
        # No address is followed, and tidying each one is slow.
        self._parser.normalizeLink = str  # type: ignore[method-assign,assignment]
        self._parser.inline.ruler.before("emphasis", "extension", extension)
        self._env = {"footnotes": set(_NOTE.findall(text))}
        self.pieces = ["<body>"]
        self._line = 0
        self._ends: Counter[str] = Counter()
        # A note with no spaces in it, as in Japanese, would pass for the address of a link.
        self._blocks(_outside_code(_NOTE, lambda _: "<br><br>", text.replace("\0", " ")), 0)

    def _write(self, markup: str) -> None:
        self.pieces.append(markup)
        self._line += markup.count("\n")

    def _blocks(self, text: str, first_line: int) -> None:
        tokens = self._parser.parse(text, self._env)
        parts = (part for token in tokens for part in token.children or [token])
        raw = "".join(part.content for part in parts if part.type.startswith("html"))
        limits.HTML_TAGS.check(raw.count("<"))
        self._ends.update(re.findall(r"</([\w:.-]+)", raw.lower()))
        for index, token in enumerate(tokens):
            limits.MARKDOWN_NESTING.check(token.level)
            if token.map:
                self._write("\n" * (first_line + token.map[0] - self._line))
            if token.type == "inline" and tokens[index - 1].tag in ("th", "td"):
                cell = with_bars_escaped(_BREAK.sub(" ", self._inline(token, "")))
                self._write(" | " * (tokens[index - 2].type != "tr_open") + cell)
            elif token.type == "inline":
                self._write(self._inline(token, tokens[index - 2].type))
            elif token.type == "html_block":
                self._write(_TAG.sub(self._raw, token.content))
            elif token.type == "code_block" and not first_line and _is_clauses(token.content):
                self._blocks(re.sub(r"(?m)^[ \t]+", "", token.content), self._line)
            elif token.tag == "code":
                newline = "\n" * (token.type == "fence")
                self._write(f"<pre><code>{newline}{escape(token.content)}</code></pre>")
            elif token.tag in _TABLE_TAGS:
                self._write({"tr_open": f"<div {ROW}>", "tr_close": "</div>"}.get(token.type, ""))
            else:
                self._write(f"<{'/' * (token.nesting < 0)}{token.tag}>")

    def _inline(self, inline: Token, container: str) -> str:
        if _NOT_PROSE.match(inline.content):
            return ""
        children = inline.children or []
        opener = {"list_item_open": _TICKED_BOX, "blockquote_open": _ALERT}.get(container)
        if opener and children and opener.match(inline.content):
            children[0].content = opener.sub("", children[0].content)
        return _with_clauses_apart("".join(map(self._phrase, children)))

    def _phrase(self, token: Token) -> str:
        match token.type:
            case "text":
                return escape(_UNREAD_BOLD.sub("", token.content), quote=False)
            case "code_inline":
                return f"<code>{escape(token.content)}</code>"
            case "softbreak":
                return "\n"
            case "hardbreak":
                return "<br>\n"
            case "html_inline":
                return _TAG.sub(self._raw, token.content)
            case "image":
                return f'<img alt="{escape(token.content)}">' if token.content else "<img>"
            case "link_open":
                return f'<a href="{escape(str(token.attrs["href"]))}">'
            case "link_close" | "s_open" | "s_close":
                return f"<{'/' * (token.nesting < 0)}{token.tag}>"
        return token.content

    def _raw(self, tag: re.Match[str]) -> str:
        """A tag that nothing closes, as in "type <name>", was meant as text."""
        name, rest = (tag["name"] or "").lower(), tag["rest"]
        if not name:
            return unseen_lines(tag[0])
        if tag["end"] or name in _NEED_NO_END or (name in BLOCKS and tag.string.endswith(">\n")):
            return tag[0]
        if rest.endswith("/"):
            return tag[0] if tag["name"].islower() else "<img>"
        self._ends[name] -= 1
        return tag[0] if self._ends[name] >= 0 or "=" in rest else escape(tag[0])


def _is_clauses(code: str) -> bool:
    """Lettered clauses are often indented so far that they pass for code."""
    return _CLAUSE.match(code) is not None and holds_sentence(code.partition("\n\n")[0])


def _with_clauses_apart(markup: str) -> str:
    """Markdown has no lettered lists, so it would run "a." and "b." on in one paragraph."""
    lines = markup.split("\n")
    opening = [index for index, line in enumerate(lines) if _CLAUSE.match(line)]
    # A wrapped line may begin with an initial, or with the letter of a clause that it cites.
    is_list = sum(_LETTERED.match(lines[index]) is not None for index in opening) > 1
    for index in opening:
        line = lines[index]
        is_likely = len(opening) > 1 or _LETTERED.match(line) or ")" in line[:6]
        if index and (is_list or (is_likely and _ENDS_CLAUSE.search(lines[index - 1][-20:]))):
            lines[index] = "<br><br>" + line
    return "\n".join(lines)
