"""Apparatus is not quoted, and main points are. No sentence here is among those fitted to."""

import pytest

import compend
from compend import Document, Record, Summarizer
from compend.annotate.divisions import divisions_in
from compend.document import Block, Blocks
from compend.text.languages.rules import Division

STUDY = """# Grazing on the Orrow dunes

## Abstract

We show that winter grazing doubles the number of orchids on dunes within four years.

## 1 Introduction

Dunes along the Orrow coast have lost most of their orchids to coarse grass.
Cattle once kept the grass short on these dunes.

## 2 Methods

Plots on the dunes were fenced, and the orchids in the plots were counted each June.
The grass in the plots on the dunes was measured with a ruler.

## 3 Results

Grazed plots held 41 orchids on average, and fenced plots held 19.

## 4 Conclusion

Our results suggest that a few cattle in winter can restore a dune's flowers.
"""
QUARTER = """# Tarnwick Looms, third quarter

Leases of the mills are amortized on a straight-line basis over the terms of the leases.
The fair value of the leases of the mills is estimated from the terms of similar leases.
Stock awards to staff of the mills vest over the terms that the committee sets.
Net sales rose 31% to $212 million, driven by strong demand for sailcloth.
Receivables of the mills are recorded net of an allowance that the committee reviews.
"""
TERMS = """# Skiffhire terms

## General

If a provision of these terms is held invalid, the other provisions of these terms remain in force.
Notices under these terms may be sent to the address in your account.
A failure to enforce a provision of these terms is not a waiver of that provision.

## Charges

Membership renews automatically for $90 a year and fees are not refundable.
"""
CONTRACT_JA = """# 舟艇保管契約書

## 雑則

本契約に定めのない事項は、甲及び乙が誠意をもって協議の上これを定める。
本契約に基づく通知は、甲又は乙が届け出た住所に宛てて行う。
本契約の一部が無効とされた場合でも、本契約の残りの条項は影響を受けない。

## 保管料

乙は、保管料として月額4万円を毎月末日までに甲に支払う。
"""
STORY = (
    "A barge sank in the Ostwick canal on Friday and blocked it for a week, the police said. "
    "Nobody was hurt. The barge held gravel for a new estate. Divers will raise it on Monday."
)
STORY_JA = (
    "青葉市の運河で金曜日、砂利を積んだ船が沈没した。けが人はいなかった。"
    "市は月曜日に船を引き揚げる予定で、運河は一週間ほど通れなくなるという。"
)


def analysed(text):
    return Summarizer().prepare(Record(None, [Document(text)])).analysis


def all_but_a_little(text, **options):
    """The summary at a budget that holds all but one character, so that only rules leave out."""
    whole = compend.summarize(text, chars=10_000, **options)
    return compend.summarize(text, chars=whole.length - 1, **options).text


@pytest.mark.parametrize(
    ("story", "apparatus"),
    [
        (STORY, "Tick the box if the applicant has filed a return in the past two years."),
        (STORY, "Please read these conditions carefully before you hire a barge."),
        (STORY, "See the notes to the accounts for further details of the barge."),
        (STORY, '"Barge" means any vessel that carries gravel on the Ostwick canal.'),
        (STORY, "“Barge” means any vessel that carries gravel on the Ostwick canal."),
        (STUDY, "We thank the Ostwick divers for their helpful comments on an earlier draft."),
        (STORY, "Here m denotes the mass of the barge and v is the speed of the canal."),
        (STORY, "Turn on alerts and never miss a story about the Ostwick canal."),
        (QUARTER, "This report contains forward-looking statements that involve risks."),
        (STORY_JA, "本契約において「船」とは、運河で砂利を運ぶ船舶をいう。"),
        (STORY_JA, "ここで、mは船の質量、vは運河の流速を表す。"),
        (CONTRACT_JA, "本研究にご協力いただいた青葉市の皆様に深く感謝する。"),
        (STORY_JA, "会員登録をすると、運河の記事を保存できます。"),
    ],
)
def test_apparatus_is_not_quoted_while_anything_else_is_left(story, apparatus):
    text = f"{apparatus}\n\n{story}"
    analysis = analysed(text)
    assert (analysis.is_apparatus & ~analysis.is_heading).nonzero()[0].tolist() == [0]
    assert apparatus not in all_but_a_little(text)
    assert compend.summarize(apparatus, chars=200).text == apparatus


@pytest.mark.parametrize(
    "content",
    [
        "The delay means that the estate will open a year late.",
        "The paper lost a third of its subscribers after it raised its price.",
        "Please send me the signed lease by Friday.",
        "I want to thank the divers for their help on Friday.",
        "Entries must be submitted by 1 June to prize@ostwick.example.",
        "Thanks to the new pump, the cellar stayed dry.",
        "We do not sell your personal information to advertisers.",
        "金曜日までに署名した契約書を送ってください。",
    ],
)
def test_content_in_the_words_of_apparatus_is_content(content):
    story = STORY if content.isascii() else STORY_JA
    assert not analysed(f"{content}\n\n{story}").is_apparatus.any()


def test_a_query_may_ask_for_a_definition():
    definition = '"Lighter" means any vessel that has no engine.'
    summary = compend.summarize(f"{definition}\n\n{STORY}", query="What is a lighter?", words=12)
    assert definition in summary.text


def test_reviews_have_no_apparatus():
    praise = "We thank the staff for their generous help and support."
    assert praise in all_but_a_little([praise, STORY], kind="reviews", method="lead")


def test_a_glossary_is_summarized_by_its_definitions():
    terms = {"Berth": "a place to moor", "Draught": "the depth of a hull", "Wake": "a boat's waves"}
    text = "Boats come and go.\n\n" + "\n\n".join(f'"{a}" means {b}.' for a, b in terms.items())
    assert "means" in compend.summarize(text, words=15).text


def test_the_title_of_a_cited_work_is_not_quoted():
    title = "Winter grazing doubles the orchids on dunes"
    entries = f"Ulla Brandt and Piet Sorn. 2029. {title}. Journal of Sand, 4(2):11-19."
    text = f"{STUDY}\n## References\n\n{entries}"
    assert title not in all_but_a_little(text)
    assert title not in compend.summarize(text, query="winter grazing", words=40).text


def test_a_chapter_that_explains_references_is_no_bibliography():
    rule = "A reference lets a function borrow a value without owning it."
    text = f"{STUDY}\n## References\n\n{rule} The compiler rejects one that outlives its value."
    analysis = analysed(text)
    assert analysis.is_whole[analysis.texts.index(rule)]
    assert not analysis.is_apparatus[analysis.texts.index(rule)]


def test_an_aside_is_quoted_only_for_a_query():
    caption = "The barge lies on its side beside the Ostwick lock."
    text = f"{caption}\n\n{STORY}"
    blocks = [Block(0, len(caption), aside=True), Block(len(caption) + 2, len(text))]
    document = Document(text, blocks=Blocks(text, blocks))
    assert caption not in all_but_a_little(document)
    assert caption in compend.summarize(document, query="lock", words=15).text


@pytest.mark.parametrize(
    ("text", "budget", "point"),
    [
        (STUDY, {"words": 18}, "doubles"),
        (QUARTER, {"words": 20}, "$212 million"),
        (TERMS, {"words": 20}, "$90 a year"),
        (CONTRACT_JA, {"chars": 45}, "月額4万円"),
    ],
)
def test_a_main_point_that_is_said_once_beats_what_is_said_often(text, budget, point):
    assert point in compend.summarize(text, **budget).text


def test_reports_are_told_from_stories():
    assert all(analysed(text).is_report for text in (STUDY, QUARTER, TERMS, CONTRACT_JA))
    assert not any(analysed(text).is_report for text in (STORY, STORY_JA))


def test_an_item_of_a_report_that_only_finishes_its_lead_in_is_not_quoted():
    item = "that sheep on the dunes do as much for the orchids as cattle do."
    text = f"{STUDY}\nWe could not test two claims.\n\n- {item}\n- that rabbits do too.\n"
    assert item not in all_but_a_little(text)


@pytest.mark.parametrize(
    "notice",
    [
        "This paper has been retracted by the journal's editors.",
        "This version is obsolete, and a later edition replaces it.",
    ],
)
def test_a_report_is_not_quoted_without_its_withdrawal(notice):
    assert notice in compend.summarize(STUDY.replace("\n", f"\n\n{notice}\n", 1), words=26).text


def test_a_disavowal_in_a_story_is_no_legal_notice():
    disavowal = "This statement does not represent the views of the police or their officers."
    assert not analysed(f"{STORY}\n\n{disavowal}").is_apparatus.any()


def test_a_definition_that_gives_the_price_is_content():
    price, boat = '"Fee" means $70 a week.', '"Boat" means the skiff that is hired.'
    analysis = analysed(f"{TERMS}\n## Definitions\n\n{price}\n\n{boat}")
    assert analysis.is_apparatus[-2:].tolist() == [False, True]


def test_a_heading_alone_does_not_make_a_story_a_report():
    assert not analysed(f"# Summary\n\n{STORY}").is_report


@pytest.mark.parametrize(
    ("headings", "division"),
    [
        (["# Executive Summary"], Division.ABSTRACT),
        (["# Abstract", "## Methods"], Division.ABSTRACT),
        (["# 要　旨"], Division.ABSTRACT),
        (["# Summary of Significant Policies"], Division.BODY),
        (["# IV. RESULTS AND DISCUSSION", "## Orchids"], Division.FINDINGS),
        (["# 5．おわりに"], Division.CONCLUSION),
        (["# Appendix B", "## Results"], Division.WORKINGS),
        (["# Article 2 - Definitions and Interpretation"], Division.APPARATUS),
        (["# 第2条（定義）"], Division.APPARATUS),
        (["# Definitions", "# Fees"], Division.BODY),
    ],
)
def test_a_heading_names_the_division_under_it(headings, division):
    assert divisions_in(analysed("\n\n".join([*headings, "Orchids came back."])))[-1] == division


def test_only_the_first_summary_is_the_abstract():
    text = "# Summary\n\nIt works.\n\n# Gates\n\nOil them.\n\n## Summary\n\nThey swing."
    assert divisions_in(analysed(text))[[1, -1]].tolist() == [
        Division.ABSTRACT,
        Division.CONCLUSION,
    ]


def test_a_heading_may_be_run_into_its_paragraph():
    text = "# Dunes\n\nSUMMARY: Cattle help. Orchids return.\n\nThe dunes are old."
    assert divisions_in(analysed(text)).tolist()[1:] == [*[Division.ABSTRACT] * 2, Division.BODY]


def test_a_papers_abstract_needs_no_heading():
    abstract = "Orchids return to dunes where cattle graze in winter. " * 9
    text = f"Ulla Brandt wrote this.\n\n{abstract}\n\n# Introduction\n\nDunes move.\n\n# References"
    divisions = divisions_in(analysed(text)).tolist()
    assert divisions[:10] == [Division.BODY, *[Division.ABSTRACT] * 9]


def test_a_highlight_needs_no_full_stop():
    highlight = "Net income of $48 million, up 20% from a year ago"
    assert (
        highlight in compend.summarize(f"{QUARTER}\n## Highlights\n\n- {highlight}", words=30).text
    )


def test_a_criterion_for_exclusion_is_not_quoted_without_its_heading():
    criterion = "Grazed dunes that hold more than 40 orchids in winter."
    text = f"{STUDY}\n## Exclusion criteria\n\n- {criterion}\n- Dunes with rabbits.\n"
    summary = compend.summarize(text, query="more than 40 orchids", words=25).text
    assert f"Exclusion criteria\n{criterion}" in summary


def test_a_contracts_summary_reaches_past_its_longest_chapter():
    fees = (
        "Fees are billed monthly in advance and are not refundable. "
        "We may raise the fees on thirty days' notice. "
        "Unpaid fees bear interest at 2% a month. "
    )
    rule = "We may cancel a hire in bad weather."
    text = f"{TERMS}\n{fees}\n\n## Weather\n\n{rule}"
    assert rule in compend.summarize(text, words=42).text
