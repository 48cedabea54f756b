"""Rewriting HTML so that the text of each block is what a person sees in it."""

import re
from typing import Any

from compend.document import UNSHOWN
from compend.readers.notation import lowered, raised
from compend.readers.prose.gaps import CLOSING
from compend.readers.prose.lettering import letter_items
from compend.readers.prose.web import styles
from compend.readers.prose.web.formulas import from_mathml, from_tex
from compend.readers.prose.web.trees import LINE, line_of
from compend.text.characters import has_cjk

BLOCKS = frozenset(
    "address article aside blockquote body caption center dd details dialog dir div dl dt fieldset"
    " figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr html legend li main menu nav"
    " ol p pre search section summary table tbody td tfoot th thead tr ul".split()
)
CODE = frozenset(("code", "kbd", "samp", "tt", "pre"))
# The tags that `spell_out` gives to the elements whose content it replaces.
FORMULA = "math"
_SHIFTED = "raised-or-lowered"
PICTURE = "picture-left-out"
GAP = "text-left-out"
# The attribute that it gives to those whose line breaks are seen.
KEEPS_LINES = "data-compend-keeps-lines"

_UNSEEN = frozenset("title style script template datalist noembed rp rt rtc del".split())
_PICTURES = frozenset(
    "img svg canvas video audio iframe object input select textarea meter progress".split()
)
_DECORATIONS = {"s": "line-through", "strike": "line-through"}
_BLOCK_DISPLAYS = ("block", "flex", "grid", "list-item", "table-cell")
_ICON = re.compile(r"(?:^|\s)(?:fa|bi|glyphicon|icon)(?:-|\s|$)")
_FORMULA_CLASSES = frozenset(
    "katex mwe-math-element MathJax MathJax_CHTML MathJax_SVG MathJax_Preview".split()
)
_TEX = re.compile(r"\\\((?:(?!\\[()]).)+\\\)|\\\[(?:(?!\\[][]).)+\\\]|\$\$[^$]+\$\$", re.S)
_NOTE_CLASS = re.compile(r"(?:foot|side|margin|end)-?note|noteref|\bfn-?ref", re.IGNORECASE)
_ANCHORS = ("#", "¶", "§", "🔗", "↩", "↩\ufe0e")
_FOLDED = re.compile(r"accordion|collaps|tab-?(?:pane|content)|answer|read-?more|spoiler", re.I)
_INVISIBLE_CHARACTERS = re.compile("[\xad\u200b\u2060\ufeff]")
# Words that are raised or lowered only to make them small.
_SMALL_PRINT = re.compile(r"[^\W\d]{2}[,.:]?\s+[^\W\d]{2}|\w{3}\s\w+\s")


def spell_out(root: Any) -> None:
    """Write exponents, formulas and quotation marks as text, and empty what is hidden or struck.

    No element is removed, since moving the text after each one would take quadratic time.
    """
    sheet = styles.Styles(root)
    headlines = root.findall(".//h1")
    around_headline = set(headlines[0].iterancestors() if len(headlines) == 1 else ())

    def spell(element: Any, renders_tex: bool, in_row: bool = False) -> None:
        style = sheet.of(element, is_block=element.tag in BLOCKS)
        decoration = style.get("text-decoration", _DECORATIONS.get(element.tag, ""))
        if _is_hidden(element, style) and not _comes_into_view(element, around_headline):
            _replace(element, GAP, "")
        elif (formula := _formula(element)) is not None:
            _set_formula(element, formula)
        elif element.tag in _UNSEEN or "line-through" in decoration or _is_note(element):
            # The parser lets a reading whose end tag is omitted swallow the next base.
            bases = element.iter("rb") if element.tag in ("rp", "rt") else ()
            _replace(element, GAP, "".join(base.text or "" for base in bases))
        elif element.tag in _PICTURES or _is_icon(element):
            _replace(element, *_picture(element))
        else:
            renders_tex &= element.tag not in CODE
            element.text = _seen(element.text, renders_tex)
            for child in element:
                spell(child, renders_tex, style.get("display", "").endswith(("flex", "grid")))
                child.tail = _seen(child.tail, renders_tex)
            _lay_out(element, style)
            if element.tag not in BLOCKS:
                _spell_phrase(element, style)
                if (in_row and not _is_letter(element)) or element.tag == "button":
                    _set_apart(element)

    scripts = (script.get("src") or script.text or "" for script in root.iter("script"))
    spell(root, any(re.search("(?i)mathjax|katex", script) for script in scripts))


def _comes_into_view(element: Any, around_headline: set[Any]) -> bool:
    """Whether it is a page that waits for its scripts, or a tab or an answer that opens."""
    is_article = element in around_headline and element.find(".//p") is not None
    is_folded = element.tag in BLOCKS and _FOLDED.search(_names(element)) is not None
    return element.tag in ("html", "body") or is_article or is_folded


def _seen(text: str | None, renders_tex: bool) -> str | None:
    if text and renders_tex:
        text = _TEX.sub(lambda tex: from_tex(tex[0][2:-2]), text)
    return text and _INVISIBLE_CHARACTERS.sub("", text)


def _replace(element: Any, tag: str, text: str) -> None:
    # The text after the element is on the line where the element ended.
    *_, last = element.iter()
    ending = (last.text or "") + ("" if last is element else last.tail or "")
    line = line_of(last) + ending.count("\n")
    text = text or " " * (element.tag in BLOCKS)
    element.clear(keep_tail=True)
    element.tag, element.text = tag, text
    element.set(LINE, str(line))


def _set_formula(element: Any, text: str) -> None:
    is_displayed = (
        element.tag in BLOCKS
        or element.get("display") in ("block", "true")
        or "display" in element.get("type", "")
        or element.find(".//math[@display='block']") is not None
    )
    if is_displayed:
        _replace(element, "div", "")
        element.append(element.makeelement(FORMULA))
        element[0].text = text
    else:
        _replace(element, FORMULA, text)


def _is_hidden(element: Any, style: styles.Style) -> bool:
    return (
        styles.is_invisible(style, is_leaf=len(element) == 0)
        or element.get("hidden", "until-found") != "until-found"
        or element.get("role") == "tooltip"
        or (element.tag == "dialog" and element.get("open") is None)
        # A short `noscript` only asks for scripts to be turned on. A long one is the page.
        or (element.tag == "noscript" and len(element.findall(".//p")) < 3)
    )


def _formula(element: Any) -> str | None:
    """Renderers write a formula twice: as shapes for the eye, and as MathML or TeX."""
    classes = element.get("class", "").split()
    if _is_tex_script(element):
        return from_tex(element.text or "")
    if element.tag.rpartition(":")[2] == "math":
        return from_mathml(element)
    if element.tag == "mjx-container" or not _FORMULA_CLASSES.isdisjoint(classes):
        after = element.getnext()
        if "MathJax_Preview" in classes or (after is not None and _is_tex_script(after)):
            return ""
        return next(map(from_mathml, element.iter("math")), UNSHOWN)
    if element.tag == "img" and ("math" in classes or "latex" in classes):
        return from_tex(element.get("alt", "").strip("$")) or UNSHOWN
    if "math" in classes and len(element) == 0 and (tex := _TEX.fullmatch(_words(element))):
        return from_tex(tex[0][2:-2])
    return None


def _is_tex_script(element: Any) -> bool:
    return element.tag == "script" and "math/tex" in element.get("type", "")


def _is_note(element: Any) -> bool:
    """The mark of a footnote, a note set in the margin, or the link to a heading."""
    if element.tag in BLOCKS:
        return False
    if element.tag == "sup":
        words = _words(element)
        is_linked = any("#" in link.get("href", "") for link in element.iter("a"))
        if re.fullmatch(r"\[.*\]", words) or (is_linked and not _SMALL_PRINT.search(words)):
            return True
    if element.tag == "a" and "#" in element.get("href", ""):
        words = _words(element)
        is_anchor = words in _ANCHORS and not re.match(r"\s*\d", element.tail or "")
        if is_anchor or words == element.findtext("sup"):
            return True
    if not _NOTE_CLASS.search(names := _names(element)):
        return False
    is_mark = next(element.iter("a", "sup"), None) is not None and len(_words(element)) <= 5
    return is_mark or "sidenote" in names or "marginnote" in names


def _names(element: Any) -> str:
    return element.get("class", "") + " " + element.get("role", "")


def _is_icon(element: Any) -> bool:
    classes = element.get("class", "")
    # These fonts draw a word as a picture.
    if classes.startswith(("material-icons", "material-symbols")):
        return True
    is_empty = element.tag in ("i", "span") and len(element) == 0 and not element.text
    return is_empty and _ICON.search(classes) is not None


def _picture(element: Any) -> tuple[str, str]:
    """The tag and the text to put in its place."""
    kind, alt = element.get("type", "").lower(), element.get("alt")
    if element.tag == "input" and kind in ("submit", "button", "reset"):
        return "button", element.get("value", "")
    if alt and not any(character.isalnum() or character in "<>*" for character in alt):
        return "span", alt
    parent = element.getparent()
    is_ornament = (
        alt == ""
        or kind in ("hidden", "checkbox", "radio")
        or element.get("width") in ("0", "1")
        or element.get("align") in ("left", "right")
        or re.search(r"float: ?(left|right)|align(left|right)", " ".join(element.values()))
        or (parent.tag in ("a", "button") and (parent.text or element.tail or "").strip())
        or _is_bullet_or_badge(element)
    )
    return GAP if is_ornament else PICTURE, ""


def _is_bullet_or_badge(picture: Any) -> bool:
    """An icon that opens a list item, or that clings to the end of a link."""
    parent, previous = picture.getparent(), picture.getprevious()
    if previous is not None:
        return previous.tag == "a" and not previous.tail and picture.tag != "img"
    is_first = parent.tag == "li" and not (parent.text or "").strip()
    # In a key, the icon is the subject: "X opens the menu".
    return is_first and not re.match(r"\s*[a-z]+s\b", picture.tail or "")


def _lay_out(element: Any, style: styles.Style) -> None:
    """Give an element the tag that has its style by default."""
    display = style.get("display", "")
    if element.tag in ("div", "p") and display == "inline":
        element.tag = "span"
    elif element.tag not in BLOCKS and display in _BLOCK_DISPLAYS and not _is_letter(element):
        if element.tag == "span":
            element.tag = "div"
        else:
            _set_apart(element)
    if element.tag == "pre" or style.get("white-space", "").startswith(("pre", "break-spaces")):
        element.set(KEEPS_LINES, "")
    if element.tag == "ol":
        letter_items(element, style.get("list-style", ""))


def _spell_phrase(element: Any, style: styles.Style) -> None:
    if element.tag == "q" and (words := _words(element)) and words[0] not in "\"“'‘«„「『":
        marks = ("「」", "『』") if has_cjk(words) else ("“”", "‘’")
        _wrap(element, *marks[len(list(element.iterancestors("q"))) % 2])
    shift = {"sup": 1, "sub": -1}.get(element.tag) or styles.shift(style)
    if not shift or any(inner.tag in BLOCKS or inner.tag == PICTURE for inner in element.iter()):
        return
    text = element.text_content()
    if _SMALL_PRINT.search(text):
        _set_apart(element)
    elif not any(inner.text == text for inner in element.iter(_SHIFTED)):
        text = raised(text) if shift > 0 else lowered(text)
        if (element.tail or "")[:1].isalnum():
            # Or the next character would seem to be raised as well.
            text = re.sub(r"\A([_^])(\w)\Z", r"\1(\2)", text)
        _replace(element, _SHIFTED, text)


def _is_letter(element: Any) -> bool:
    """A box of one letter, such as a large initial, is part of a word."""
    return len(element) == 0 and len(text := element.text or "") == 1 and text.isalpha()


def _set_apart(element: Any) -> None:
    if not has_cjk(element.text or ""):
        _wrap(element, " ", "" if CLOSING.match(element.tail or "") else " ")


def _wrap(element: Any, before: str, after: str) -> None:
    element.text = before + (element.text or "")
    if len(element):
        element[-1].tail = (element[-1].tail or "") + after
    else:
        element.text += after


def _words(element: Any) -> str:
    return element.text_content().strip()
