"""Whatever a person sees in a paragraph of HTML or Markdown is in its text, and nothing else."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from compend.document import UNSHOWN
from compend.readers import ReadOptions, read_bytes

SQUARE = "<math><msup><mi>x</mi><mn>2</mn></msup></math>"
SHEET = """<style>.c1{vertical-align:super} p .c2{text-decoration:line-through}
.tip>.text{visibility:hidden} .tip:hover .text{visibility:visible}
.wide{display:none} @media (min-width:40em){.wide{display:inline}}
@media print{.screen{display:none}}</style>

"""


def text_of(name, content):
    (document,) = read_bytes(name, content.encode(), ReadOptions())
    return document.text


@pytest.mark.parametrize(("name", "frame"), [("a.html", "<p>{}</p>"), ("a.md", "{}")])
@pytest.mark.parametrize(
    ("markup", "seen"),
    [
        ("10<sup>&minus;4</sup> of CO<sub>2</sub>", "10⁻⁴ of CO₂"),
        ("the 3<sup>rd</sup> 2<sup><i>N</i></sup>", "the 3rd 2^N"),
        ("x<sub>i</sub>y", "x_(i)y"),
        ('9<span style="vertical-align: super">2</span>', "9²"),
        ('9<span style="position:relative;top:-4pt;font-size:7pt">2</span>', "9²"),
        ('9<span class="c1">2</span> <span class="c2">old</span>', "9²"),
        ('9<span style="vertical-align:top">2</span>', "92"),
        ("<sub>in small print</sub>", "in small print"),
        ('9<sup><a href="#n2">2</a></sup> or 8<a href="#n3"><sup>3</sup></a>', "9 or 8"),
        ("9<sup>[2]</sup>", "9"),
        ('9<span class="sidenote">Ask Ines.</span>', "9"),
        ("<del>90</del> <ins>70</ins> <s>open</s>, shut", "70, shut"),
        ("<q>we said <q>no</q></q>", "“we said ‘no’”"),
        ("<ruby><rb aria-hidden=true>港</rb><rp>(<rt>みなと<rp>)</ruby>", "港"),
        ("<ruby><rb>朝<rt>あさ<rb>市<rt>いち</ruby>", "朝市"),
        ("<button>Save</button>, <label>Name</label>", "Save, Name"),
        ('<a href="/m">maps<span class="sr-only"> (new tab)</span><svg></svg></a>', "maps"),
        ('<span class="tip">silt<span class="text">Mud.</span></span>', "silt"),
        ('<span class="wide">all</span> <span class="screen">nine</span>', "all nine"),
        ("break&shy;wa<wbr>ter", "breakwater"),
        ('<img class="emoji" alt="⛵">', "⛵"),
        ('<img src="gear.png" alt="gear">', UNSHOWN),
        ("<svg><title>gear</title></svg>", UNSHOWN),
        ('<i class="fa fa-cog"></i>', UNSHOWN),
        ("<select><option>one</option><option>two</option></select>", UNSHOWN),
        (SQUARE, "x²"),
        ("<math><mn>1</mn><mfrac><mn>1</mn><mn>2</mn></mfrac></math>", "1 1/2"),
        ("<math><mi>A</mi><mtable><mtr><mtd>1</mtd></mtr></mtable></math>", UNSHOWN),
        (f'<span class="katex">{SQUARE}<span aria-hidden="true">x2</span></span>', "x²"),
        ('<span class="MathJax">x2</span><script type="math/tex">x^2</script>', "x²"),
        ("<mjx-container><svg></svg></mjx-container>", UNSHOWN),
    ],
)
def test_a_phrase_reads_as_it_looks(name, frame, markup, seen):
    page = SHEET + frame.format(f"We read {markup} on the sign.")
    assert text_of(name, page) == f"We read {seen} on the sign."


@pytest.mark.parametrize(
    ("markup", "seen"),
    [
        ('<img src="quay.png"> It is low. <img src="b.png"> We wait.', "It is low. We wait."),
        ("It is low. <button>Share</button> We wait.", "It is low. We wait."),
        ("<x-line>It is low.</x-line><x-line>We wait.</x-line>", "It is low. We wait."),
        ("Use <code><b>tides.</b><b>Table</b></code> here.", "Use tides.Table here."),
        ('<span style="display:block">Low</span>We wait.', "Low\n\nWe wait."),
        ('<span style="display:block;float:left">W</span>e wait.', "We wait."),
        ("Low water<br>We wait.<br> <br>It turns.", "Low water\nWe wait.\n\nIt turns."),
        (r'It is <span class="math">\(\pi r^2\)</span> wide.', "It is πr² wide."),
        (r'<script src="mathjax.js"></script>It is \(2^8\) wide.', "It is 2⁸ wide."),
        (f"Its area is</p>{SQUARE}<p>where x is a side.", "Its area is x² where x is a side."),
        (f"It is square.</p>{SQUARE}<p>We wait.", "It is square.\n\nWe wait."),
    ],
)
def test_what_stands_between_words_in_a_page(markup, seen):
    assert text_of("a.html", f"<p>{markup}</p>") == seen


@pytest.mark.parametrize(
    ("markup", "seen"),
    [
        (r"$x^2$ or $\alpha \le \frac{1}{20}$", "x² or α ≤ 1/20"),
        (r"$$n$$ or $\mathbb{R}$", "n or ℝ"),
        (r"$10%$ or $5\%$", "10% or 5%"),
        *((tex, UNSHOWN) for tex in (r"$\bar x$", r"$\tide x$", r"$x \not= y$", "$x^$")),
        (r"$\def\a{x}\a$", UNSHOWN),
        ("the *n*th **2**3 and 2*3*4", "the nth 23 and 2*3*4"),
        ("**all 2*3*4**", "all 2*3*4"),
        ("![gear](gear.png)", UNSHOWN),
        ('{{< param "port" >}}', UNSHOWN),
        ("`[[a]] [^1] {% b %} $c$`", "[[a]] [^1] {% b %} $c$"),
        ("this[^n]: [[1]](https://example.com)", "this: [1]"),
        ("[ x ]\n*this*\nimport dues from 'Ely'", "[ x ] this import dues from 'Ely'"),
    ],
)
def test_markdown_phrases(markup, seen):
    text = text_of("a.md", f"We read {markup} here.\n\n[^n]: Twice")
    assert text == f"We read {seen} here.\n\nTwice"


@pytest.mark.parametrize(
    "text",
    [
        "It costs $5 or $10, $5-$10 or US$5/US$6.",
        "Set $HOME/$USER, at 5$ to 10$ an hour.",
        "Match [^a-z] against [[1, 2]].",
        "It is 2*3*4, or 2**10 less 3**2.",
        "Type <name> or List<String> in the <title> or <script> tag.",
        "<path> is where it goes.",
        "!!! Warning: do not open the sluice.",
    ],
)
def test_text_that_only_looks_like_markup_stays(text):
    assert text_of("a.md", text) == text


WORDS = st.sampled_from(["tide", "Quay", "12", "né", "3.5"]).map(lambda word: (word, word))
FIXED = [
    ("10<sup>5</sup>", "10⁵"),
    ("H<sub>2</sub>O", "H₂O"),
    ("salt &amp; mud", "salt & mud"),
    ("sea&shy;wall", "seawall"),
    ('ebb<sup><a href="#n">4</a></sup>', "ebb"),
    ("<ruby>Ely<rt>eelee</rt></ruby>", "Ely"),
    (SQUARE, "x²"),
]
SHOWN = [
    *(f"<{tag}>{{}}</{tag}>" for tag in "b em ins time abbr code kbd var label x-note".split()),
    *(f'<span class="{name}">{{}}</span>' for name in ("share", "author", "comment", "nav")),
    '<span aria-hidden="true">{}</span>',
]
UNSEEN = [
    "<del>{}</del>",
    "<strike>{}</strike>",
    "<span hidden>{}</span>",
    '<span style="display: none">{}</span>',
    '<span style="text-decoration:line-through">{}</span>',
    '<span class="visually-hidden">{}</span>',
]
BLOCKS = [
    "<p>{}</p>",
    "<div>{}</div>",
    "<blockquote>{}</blockquote>",
    "<dl><dd>{}</dd></dl>",
    "<details>{}</details>",
    "<section><div><p>{}</p></div></section>",
    "<table><tr><td><table><tr><td>{}</td></tr></table></td></tr></table>",
]


def paragraphs(fixed, frames):
    """Pairs of markup and of the words that it shows, made side by side."""

    def run(phrases):
        return st.builds(
            lambda pairs, gap: (gap.join(m for m, _ in pairs), " ".join(s for _, s in pairs)),
            st.lists(phrases, min_size=1, max_size=3),
            st.sampled_from([" ", "  ", "\n"]),
        )

    def framed(phrases):
        return st.builds(
            lambda frame, pair: (
                f"a {frame.format(pair[0])} b",
                f"a {pair[1] * (frame not in UNSEEN)} b",
            ),
            st.sampled_from(SHOWN + UNSEEN),
            run(phrases),
        )

    phrases = st.recursive(WORDS | st.sampled_from(fixed), framed, max_leaves=6)
    return st.lists(st.tuples(st.sampled_from(frames), run(phrases)), min_size=1, max_size=4)


def check(name, found, between):
    source = between.join(frame.format(f"We saw {markup} today.") for frame, (markup, _) in found)
    seen = [" ".join(f"We saw {words} today.".split()) for _, (_, words) in found]
    assert text_of(name, source).split("\n\n") == seen


@settings(max_examples=80, derandomize=True)
@given(paragraphs(FIXED, BLOCKS))
def test_any_page(found):
    check("a.html", found, "")


@settings(max_examples=80, derandomize=True)
@given(
    paragraphs(
        [
            *FIXED,
            *(("**big**", "big"), ("`[[a]]`", "[[a]]"), ("[map](/m)", "map"), ("~~not~~", "")),
            *(("$y_1$", "y₁"), ("ebb[^1]", "ebb"), ("type <file>", "type <file>")),
        ],
        ["{}", "> {}", "<details>\n\n{}\n\n</details>"],
    )
)
def test_any_markdown(found):
    check("a.md", found, "\n\n")
