"""E-books."""

import pytest
from readers.binary_files import zipped

from compend.readers import limits

CONTAINER = '<container><rootfiles><rootfile full-path="book/a.opf"/></rootfiles></container>'


def page(body):
    return (
        '<?xml version="1.0"?><!DOCTYPE html><html xmlns="http://www.w3.org/1999/xhtml" '
        'xmlns:epub="http://www.idpf.org/2007/ops"><head><title/>'
        f'<link rel="stylesheet" href="a.css"/></head><body>{body}</body></html>'
    )


def epub(*chapters, contents="", others=()):
    """The chapters' files are named against the order of the spine."""
    names = [f"{9 - index} ch.xhtml" for index in range(len(chapters))]
    items = "".join(f'<item id="{n}" href="{n.replace(" ", "%20")}"/>' for n in sorted(names))
    spine = "".join(f'<itemref idref="{name}"/>' for name in ["nav", *names])
    return zipped(
        {
            "mimetype": "application/epub+zip",
            "META-INF/container.xml": CONTAINER,
            "book/a.opf": "<package><metadata><title>Tides</title><date>2031-05-03</date>"
            f'</metadata><manifest>{items}<item id="nav" href="nav.xhtml" properties="nav"/>'
            f"</manifest><spine>{spine}</spine></package>",
            "book/nav.xhtml": page(f'<nav epub:type="toc"><ol>{contents}</ol></nav>'),
            "book/a.css": ".up { vertical-align: super }",
            **{f"book/{name}": page(body) for name, body in zip(names, chapters, strict=True)},
            **dict(others),
        }
    )


def test_chapters_are_read_whole_and_in_order(outline, read):
    book = epub(
        '<p class="big">ONE. Ebb</p><p>The tide<span epub:type="pagebreak">7</span> is out.'
        '<a epub:type="noteref" href="#n">1</a></p><div class="sidebar"><p>Gulls wait.</p></div>'
        '<aside epub:type="footnote" id="n"><p>At noon.</p></aside>',
        '<h1><a id="a"/>Mud</h1><h2>Worms</h2><p>There are 10<span class="up">5</span>.</p>'
        "<pre><code><![CDATA[if a<b:\n  dig()]]></code></pre>"
        '<p><a href="9%20ch.xhtml">Back to the start</a></p>',
        contents='<li><a href="9%20ch.xhtml">One: Ebb</a>'
        '<ol><li><a href="8%20ch.xhtml#a">Mud</a></li></ol></li>',
    )
    assert outline("a.epub", book) == [
        "1 heading1: ONE. Ebb",
        "2 prose: The tide is out.",
        "3 prose: Gulls wait.",
        "4 prose*: At noon.",
        "5 heading2: Mud",
        "6 heading3: Worms",
        "7 prose: There are 10⁵.",
        "8 code: if a<b:\n  dig()",
    ]
    (document,) = read("no-name", book)
    assert (document.title, document.date) == ("Tides", "2031-05-03")


def test_drm_is_named_and_a_scrambled_font_is_no_bar(texts, refusal):
    def locking(part):
        listing = f'<encryption><CipherReference URI="book/{part}"/></encryption>'
        return epub("<p>Gulls wait.</p>", others={"META-INF/encryption.xml": listing})

    assert "locked by DRM" in refusal("a.epub", locking("9%20ch.xhtml"))
    undeclared = epub("", others={"book/9 ch.xhtml": bytes(range(256)) * 9})
    assert "may be locked by DRM" in refusal("a.epub", undeclared)
    assert texts("a.epub", locking("serif.otf")) == ["Gulls wait."]


def test_a_damaged_book_is_refused(refusal):
    assert "damaged EPUB" in refusal("a.epub", epub("<p>Hi.</p>", others={"book/a.opf": "<a"}))


@pytest.mark.parametrize("limit", ["UNPACKED_BYTES", "XML_TAGS", "HTML_TAGS", "TEXT_BYTES"])
def test_limits_hold(refusal, monkeypatch, limit):
    monkeypatch.setattr(getattr(limits, limit), "most", 8)
    assert "past the limit" in refusal("a.epub", epub("<p>Gulls wait.</p>"))
