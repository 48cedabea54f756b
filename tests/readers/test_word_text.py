"""What a person sees in a Word paragraph is in the text, in order, and nothing else is."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from readers.binary_files import word_package, zipped

from compend.document import UNSHOWN
from compend.readers import LimitError, ReadOptions, limits, read_bytes

STYLES = "".join(
    f'<w:style w:styleId="{name}"><w:name w:val="{name}"/>{settings}</w:style>'
    for name, settings in {
        "Secret": "<w:rPr><w:vanish/></w:rPr>",
        "Aside": '<w:basedOn w:val="Secret"/>',
        "Power": '<w:rPr><w:vertAlign w:val="superscript"/></w:rPr>',
        "Greek": '<w:rPr><w:rFonts w:ascii="Symbol"/></w:rPr>',
        "Loop": '<w:basedOn w:val="Loop"/>',
    }.items()
)
PICTURE = "<w:r><w:drawing><x:inline/></w:drawing></w:r>"
PROMPT = "<w:sdt><w:sdtPr><w:showingPlcHdr/></w:sdtPr><w:sdtContent>%s</w:sdtContent></w:sdt>"
DELETED_MARK = "<w:rPr><w:del/></w:rPr>"


def run(text, formatting=""):
    return f'<w:r><w:rPr>{formatting}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def styled(text, style):
    return run(text, f'<w:rStyle w:val="{style}"/>')


def p(*runs, settings=""):
    content = "".join(each if each.startswith("<") else run(each) for each in runs)
    return f"<w:p><w:pPr>{settings}</w:pPr>{content}</w:p>"


def field(instruction, result=None, form=""):
    mark = '<w:r><w:fldChar w:fldCharType="%s">%s</w:fldChar></w:r>'
    code = (
        instruction
        if "<" in instruction
        else f"<w:r><w:instrText>{instruction}</w:instrText></w:r>"
    )
    shown = "" if result is None else mark % ("separate", "") + result
    return mark % ("begin", form) + code + shown + mark % ("end", "")


def m(name, *parts):
    inner = "".join(p if p.startswith("<") else f"<m:r><m:t>{p}</m:t></m:r>" for p in parts)
    return f"<m:{name}>{inner}</m:{name}>"


def table(*rows):
    return f"<w:tbl>{''.join(f'<w:tr>{row}</w:tr>' for row in rows)}</w:tbl>"


def cell(*paragraphs):
    return f"<w:tc>{''.join(paragraphs)}</w:tc>"


def paragraphs(body, **options):
    (document,) = read_bytes("a.docx", word_package(body, STYLES, **options), ReadOptions())
    return [" ".join(paragraph.split()) for paragraph in document.text.split("\n\n")]


SEEN = [
    (run("tide"), "tide"),
    (run("潮", "<w:b/>"), "潮"),
    (run("kept", '<w:strike w:val="0"/>'), "kept"),
    (run("shown", '<w:rStyle w:val="Secret"/><w:vanish w:val="false"/>'), "shown"),
    (run("now", "<w:rPrChange><w:rPr><w:vanish/></w:rPr></w:rPrChange>"), "now"),
    (styled("loop", "Loop"), "loop"),
    (run("5", '<w:vertAlign w:val="superscript"/>'), "⁵"),
    (run("2", '<w:vertAlign w:val="subscript"/>'), "₂"),
    (run("7", '<w:position w:val="8"/>'), "⁷"),
    (styled("3", "Power"), "³"),
    (styled("m", "Greek"), "µ"),
    (run("\uf0b3", '<w:rFonts w:ascii="Symbol" w:hAnsi="Symbol"/>'), "≥"),
    (run("J", '<w:rFonts w:ascii="Wingdings"/>'), "☺"),
    ('<w:r><w:sym w:font="Symbol" w:char="F0B1"/></w:r>', "±"),
    ('<w:r><w:sym w:font="Wingdings" w:char="F0E0"/></w:r>', "→"),
    ("<w:r><w:t>co</w:t><w:softHyphen/><w:t>d</w:t><w:noBreakHyphen/></w:r>", "cod-"),
    ("<w:r><w:ptab/></w:r>", " "),
    (
        f"<w:r><w:ruby><w:rt>{run('みなと')}</w:rt><w:rubyBase>{run('港')}</w:rubyBase></w:ruby></w:r>",
        "港",
    ),
    (field(r"EQ \* jc2 \o\ad(\s\up 9(はま),浜)"), "浜"),
    (field(r'SYMBOL 97 \f "Symbol" \s 10'), "α"),
    (field("REF total", run("forty")), "forty"),
    (field(field("REF a", run("inner")), run("outer")), "outer"),
    (field("FORMCHECKBOX", form="<w:ffData><w:checkBox><w:checked/></w:checkBox></w:ffData>"), "☒"),
    (m("oMath", m("sSup", m("e", "x"), m("sup", "2"))), "x²"),
    (
        '<w:r><mc:AlternateContent><mc:Choice><x:symEx x:char="1F41F"/></mc:Choice>'
        "<mc:Fallback><w:t>🐟</w:t></mc:Fallback></mc:AlternateContent></w:r>",
        "🐟",
    ),
]
UNSEEN = [
    "<w:del><w:r><w:delText>gone</w:delText><w:tab/></w:r></w:del>",
    f"<w:moveFrom>{run('moved')}</w:moveFrom>",
    run("old", "<w:strike/>"),
    run("older", "<w:dstrike/>"),
    run("hidden", "<w:vanish/>"),
    styled("hidden", "Aside"),
    field('XE "tides"'),
    '<w:r><w:footnoteReference w:id="2"/></w:r>',
    "<w:r><w:drawing><x:anchor/></w:drawing></w:r>",
    "<w:bookmarkStart/>",
]
WRAPPERS = [
    *(
        f"<w:{name}>%s</w:{name}>"
        for name in ("ins", "moveTo", "hyperlink", "smartTag", "fldSimple")
    ),
    "<w:sdt><w:sdtPr/><w:sdtContent>%s</w:sdtContent></w:sdt>",
]


def wrapped(wrapper, parts):
    return wrapper % "".join(xml for xml, _ in parts), "".join(text for _, text in parts)


CONTENT = st.recursive(
    st.sampled_from([*SEEN, *((xml, "") for xml in UNSEEN)]),
    lambda inner: st.builds(
        wrapped, st.sampled_from(WRAPPERS), st.lists(inner, min_size=1, max_size=3)
    ),
    max_leaves=5,
)


@settings(derandomize=True, deadline=None, max_examples=150, database=None)
@given(st.lists(st.lists(CONTENT, max_size=4), min_size=1, max_size=3), st.booleans())
def test_whatever_is_seen_is_read_in_order_and_nothing_else(merged, strict):
    parts = [wrapped("%s", contents) for contents in merged]
    body = "".join(p(*filter(None, [xml]), settings=DELETED_MARK) for xml, _ in parts)
    (text,) = paragraphs(p("From ", settings=DELETED_MARK) + body + p(" on."), strict=strict)
    seen = "From" + "".join(text for _, text in parts) + "on."
    assert text.replace(" ", "") == seen.replace(" ", "")


@pytest.mark.parametrize(("xml", "seen"), [*SEEN, *((xml, "") for xml in UNSEEN)])
def test_each_thing_within_a_word(xml, seen):
    assert paragraphs(p("Say a", xml, "z.")) == [f"Say a{seen}z."]


@pytest.mark.parametrize(
    "thing",
    [
        PICTURE,
        "<w:r><w:object><x:shape/></w:object></w:r>",
        '<w:r><w:sym w:font="Webdings" w:char="F061"/></w:r>',
        run("\uf06d"),
        PROMPT % run("Enter a number"),
        field("MERGEFIELD Depth"),
        m("oMath", m("nary", m("sub", "i"), m("e", "x"))),
        m("oMath", m("rad", m("deg", "3"), m("e", "8"))),
        m("oMath", m("f", '<m:fPr><m:type m:val="noBar"/></m:fPr>', m("num", "4"), m("den", "2"))),
    ],
)
def test_what_text_cannot_show_leaves_a_mark_in_its_sentence(thing):
    body = p("Keep it under ", thing, " metres.") + p(thing, " is the limit.") + p(thing)
    assert paragraphs(body) == [f"Keep it under {UNSHOWN} metres.", f"{UNSHOWN} is the limit."]


def test_a_private_character_that_opens_a_name_leaves_a_mark():
    assert paragraphs(p(run("\ue001", "<w:b/>"), "田さんが来た。")) == [f"{UNSHOWN}田さんが来た。"]


def test_a_picture_outside_a_sentence_leaves_none():
    heading = p("Tides", PICTURE, settings='<w:pStyle w:val="Heading1"/>')
    body = heading + p(PICTURE, "It is out.", PICTURE, "Gulls wait.", PICTURE)
    assert paragraphs(body) == ["# Tides", "It is out. Gulls wait."]


@pytest.mark.parametrize(
    ("parts", "text"),
    [
        ([m("f", m("num", "a+b"), m("den", "2"))], "(a+b)/2"),
        (["1", m("f", m("num", "1"), m("den", "2"))], "1 1/2"),
        ([m("sSup", m("e", m("d", m("e", "1+r"))), m("sup", "10"))], "(1+r)¹⁰"),
        ([m("rad", m("deg"), m("e", "2"))], "√2"),
        ([m("func", m("fName", "log"), m("e", "n"))], "log n"),
        (["n=", "<w:del><m:r><m:t>4</m:t></m:r></w:del>", "9"], "n=9"),
    ],
)
def test_equations_are_written_on_the_line(parts, text):
    assert paragraphs(p("It is ", m("oMath", *parts), " here.")) == [f"It is {text} here."]


def test_a_typed_number_is_not_fused_with_an_equation():
    half = m("oMath", m("f", m("num", "1"), m("den", "2")))
    assert paragraphs(p("Add 2", half, " cups.")) == ["Add 2 1/2 cups."]


def test_a_sentence_goes_on_past_a_displayed_equation():
    body = p("The load is") + p(m("oMathPara", m("oMath", "3w"))) + p("where w is the width.")
    assert paragraphs(body) == ["The load is 3w where w is the width."]


def test_struck_words_neither_fuse_their_neighbours_nor_leave_a_gap():
    struck = [run(text, "<w:strike/>") for text in ("12", " and ", "or so")]
    body = p("Buy ", struck[0], "15 red", struck[1], "buoys ", struck[2], ".")
    assert paragraphs(body) == ["Buy 15 red buoys."]


def test_paragraphs_whose_ends_are_not_seen():
    body = (
        p("T", settings='<w:framePr w:dropCap="drop"/>')
        + p("he gate ", settings="<w:rPr><w:vanish/></w:rPr>")
        + p("is shut.", settings=DELETED_MARK)
        + p("Go round.")
        + p("The last mark is deleted.", settings=DELETED_MARK)
    )
    assert paragraphs(body) == ["The gate is shut. Go round.", "The last mark is deleted."]


def test_a_paragraph_s_style_can_hide_it_and_a_style_s_name_seldom_does():
    styles = ("Aside", "toc 1", "Code of Conduct", "Postcode")
    body = "".join(p(f"In {name}.", settings=f'<w:pStyle w:val="{name}"/>') for name in styles)
    assert paragraphs(body) == ["In Code of Conduct.", "In Postcode."]


def test_prose_in_tables_is_kept_and_deleted_rows_are_not():
    unstopped = "The crew found the north pump blocked with weed again"
    body = table(
        cell(p("Remarks")) + cell(p(unstopped), p("Ring the yard")),
        "<w:trPr><w:del/></w:trPr>" + cell(p("This row was deleted.")),
        cell(f"<w:sdt><w:sdtContent>{p('It was cleared.')}{p('12')}</w:sdtContent></w:sdt>"),
        cell(PROMPT % p("Write your answer here.")) + cell(p("4.5")),
    )
    assert paragraphs(body) == [unstopped, "Ring the yard", "It was cleared.", "12"]


def test_a_text_box_is_read_once_after_its_paragraph():
    box = f"<w:txbxContent>{p('Mind the step.')}</w:txbxContent>"
    both = (
        f"<w:r><mc:AlternateContent><mc:Choice><w:drawing><x:anchor>{box}</x:anchor></w:drawing>"
        f"</mc:Choice><mc:Fallback><w:pict>{box}</w:pict></mc:Fallback></mc:AlternateContent></w:r>"
    )
    assert paragraphs(p("The ferry ", both, "is in.")) == ["The ferry is in.", "Mind the step."]


def test_inserted_files_are_read_or_named(caplog):
    parts = [
        ("a", "one.html", "<html><body><p>The tide is out.</p></body></html>"),
        ("b", "two.docx", word_package(p("Gulls wait."))),
        ("c", "three.txt", "Boats lie on the mud."),
        ("d", "four.rtf", r"{\rtf1 It is calm.}"),
    ]
    body = "".join(f'<w:altChunk r:id="{id}"/>' for id, *_ in parts)
    expected = ["The tide is out.", "Gulls wait.", "Boats lie on the mud."]
    assert paragraphs(body, parts=parts) == expected
    assert "word/four.rtf is left out" in caplog.text


def test_inserted_files_count_towards_the_limits(monkeypatch):
    inner = word_package(p("Gulls wait.") * 50)
    monkeypatch.setattr(limits.XML_TAGS, "most", 1500)
    parts = [(f"n{number}", f"{number}.docx", inner) for number in range(4)]
    with pytest.raises(LimitError):
        paragraphs("".join(f'<w:altChunk r:id="{id}"/>' for id, *_ in parts), parts=parts)


@pytest.mark.parametrize("name", ["a.docx", "a.docm", "a.dotx", "a.dotm", "a"])
@pytest.mark.parametrize("main", ["word/document2.xml", "text/Main.xml"])
def test_any_kind_of_word_file_is_read(texts, name, main):
    assert texts(name, word_package(p("It is out."), main=main, strict=True)) == ["It is out."]


def test_deep_nesting_is_past_a_limit_and_no_damage():
    with pytest.raises(LimitError):
        paragraphs("<w:customXml>" * 300 + p("It is out.") + "</w:customXml>" * 300)


def test_entities_are_never_expanded(refusal):
    members = {
        "_rels/.rels": '<a><b Type="x/officeDocument" Target="word/a.xml"/></a>',
        "word/a.xml": '<!DOCTYPE a [<!ENTITY e "Hi.">]><document><body>&e;</body></document>',
    }
    assert "DTD" in refusal("a.docx", zipped(members))


@pytest.mark.parametrize("link", ['<x:chart r:id="d"/>', '<x:relIds r:dm="d"/>'])
def test_the_sentences_of_a_chart_or_of_smartart_are_read(link):
    part = (
        "<data><p><r><t>Step one</t></r></p><p><r><t>Drain 10</t></r>"
        '<r><rPr baseline="30000"/><t>3</t></r><r><t> litres first.</t></r></p></data>'
    )
    body = p("See below.") + p(f"<w:r><w:drawing><x:inline>{link}</x:inline></w:drawing></w:r>")
    found = paragraphs(body, parts=[("d", "drawing.xml", part)])
    assert found == ["See below.", "Drain 10³ litres first."]


def test_a_clause_keeps_the_letter_that_word_counts_for_it():
    levels = "".join(
        f'<lvl ilvl="{depth}"><start val="1"/><numFmt val="{kind}"/><lvlText val="{form}"/></lvl>'
        for depth, (kind, form) in enumerate(
            [("decimal", "%1."), ("lowerLetter", "(%2)"), ("lowerRoman", "%3.")]
        )
    )
    numbering = (
        f'<numbering><abstractNum abstractNumId="0">{levels}</abstractNum>'
        '<num numId="1"><abstractNumId val="0"/></num><num numId="2"><abstractNumId val="0"/>'
        '<lvlOverride ilvl="1"><startOverride val="5"/></lvlOverride></num></numbering>'
    )
    item = '<w:numPr><w:ilvl w:val="%s"/><w:numId w:val="%s"/></w:numPr>'
    places = ["01", "11", "21", "21", "11", "21", "01", "11", "12", "12"]
    body = "".join(p("Pay.", settings=item % tuple(place)) for place in places)
    found = paragraphs(body, parts=[("numbering", "numbering.xml", numbering)])
    assert [text.split()[0] for text in found] == "- (a) i. ii. (b) i. - (a) (e) (f)".split()
