"""What the parts of a web page say that they are, by their tags, classes and headings."""

import re
from typing import Any

from compend.readers.builder import HEADING, ends_sentence
from compend.readers.prose.paragraphs import Paragraph

FURNITURE_TAGS = frozenset("nav aside footer dialog figcaption".split())
_FURNITURE_ROLES = frozenset(
    "navigation banner contentinfo complementary search dialog alertdialog menu menubar".split()
)
# Words in classes and ids. These lists are model-written.
COMMENT_WORDS = frozenset(
    "comment comments commentlist disqus respond comentarios commentaires kommentare".split()
)
FURNITURE_WORDS = COMMENT_WORDS | frozenset(
    "nav navbar navigation navbox breadcrumb pagination pager toolbar toc masthead foot footer"
    " sidebar cookie gdpr modal popup newsletter subscribe signup sharedaddy advert sponsored promo"
    " outbrain taboola related recirc byline noprint".split()
)
# These may as well be a text's subject, so they tell only against a paragraph or two.
DOUBTFUL_WORDS = frozenset(
    "menu rail banner login share sharing social ad ads recommended popular trending author bio"
    " tags caption credit copyright".split()
)
_NOTE_WORDS = frozenset("note notes footnote admonition callout warning tip caution danger".split())
# Such a class tells what an element is about or beside, and not what it is.
_QUALIFIER = re.compile(r"(?:^|[-_])(?:has|with|without|no|is|and|tag|category)[-_]|--|:|enabled")
BODY_CLASS = re.compile(r"(?i)(?:^|\s)(?:article|entry|post|story)[-_]*(?:body|content|text)(?!\S)")
# These are known even where they are run together with another, as in "rightsidebar".
_STEM = re.compile("cookie|sidebar|footer|breadcrumb|advert|(?<!un)(?<!cor)related")
LAST_WORD = re.compile(r"(?<![a-z])[a-z]+(?!\S)")
WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
COMMENTS_HEADING = re.compile(
    r"\d+ (?:comments?|responses)|(?:readers?'?s? )?comments(?: \(\d+\))?|leave a (?:reply|comment)"
    r"|コメント",
    re.IGNORECASE,
)
_LINKS_HEADING = re.compile(
    r"(?:related|more|other|earlier|latest|recent|popular|top) (?:stories|articles|posts|news)"
    r"|most (?:read|popular)|read (?:more|next)|you (?:may|might) also like|related|関連記事",
    re.IGNORECASE,
)
NOTICE = re.compile(
    r"(?i:advertisement)|(?:©|(?i:copyright) (?:©|\([cC]\)|\d{4}(?! (?!by)[a-z])|[^A-Za-z]+$)"
    r"|(?:.{0,80}(?:©|\d{4}))?.{0,40}(?i:all rights reserved)).{0,80}",
    re.DOTALL,
)
_PROFILE = re.compile(r"(?i)user|member|profile|author|people|/u/|/@")


def is_link(paragraph: Paragraph) -> bool:
    """Whether it is a link or a row of them, and not a sentence that happens to hold some."""
    if paragraph.has_own_words or paragraph.linked < 0.7 * len(paragraph.text):
        return False
    is_all_link = paragraph.linked >= len(paragraph.text)
    return not ends_sentence(paragraph.text) or (is_all_link and paragraph.block.tag != "p")


def leads_away(paragraph: Paragraph) -> bool:
    """A post in a thread opens with a link too, but to its writer or to itself."""
    return is_link(paragraph) and "#" not in paragraph.link and not _PROFILE.search(paragraph.link)


def heads_furniture(paragraph: Paragraph) -> bool:
    patterns = (COMMENTS_HEADING, _LINKS_HEADING) if paragraph.mark == HEADING else ()
    return any(pattern.fullmatch(paragraph.text) for pattern in patterns)


def is_main(element: Any) -> bool:
    return (
        element.tag == "main"
        or element.get("role") == "main"
        or element.get("itemprop") == "articleBody"
    )


def is_article(element: Any) -> bool:
    return element.tag == "article" or element.get("itemprop") == "articleBody"


def is_furniture(element: Any) -> bool:
    if element.tag == "aside" and (
        element.get("role") == "note" or naming_words(element) & _NOTE_WORDS
    ):
        return False
    return element.tag in FURNITURE_TAGS or element.get("role") in _FURNITURE_ROLES


def naming_words(element: Any) -> set[str]:
    names = element.get("class", "")
    # A paragraph's id is for links to it, and tells its subject.
    if element.tag not in ("p", "li", "dt", "dd"):
        names += " " + element.get("id", "")
    if BODY_CLASS.search(names):
        return set()
    telling = " ".join(name for name in names.split() if not _QUALIFIER.search(name))
    return {*map(str.lower, WORD.findall(telling)), *_STEM.findall(telling)}


def kind(element: Any) -> tuple[str, list[str]]:
    """What the parts of one text have in common: their tag and first class, less any number."""
    return element.tag, re.findall(r"[^\s\d]+", element.get("class", ""))[:1]
