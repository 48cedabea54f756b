import datetime
import io

import pyarrow
import pyarrow.parquet
import pytest
from readers.binary_files import excel, parquet

from compend.readers import BadRecord, read_records

QUIET, BROKE = "It boils fast, and it is quiet.", "The lid broke after a week."
CLEAN = f'id,stars,review\nk1,5,"{QUIET}"\nk2,1,{BROKE}\n'
ROWS = [{"id": "k1", "stars": 5, "review": QUIET}, {"id": "k2", "stars": 1, "review": BROKE}]
GRID = [["id", "stars", "review"], ["k1", 5, QUIET], ["k2", 1, BROKE]]

SAME_TABLE = {
    "clean.csv": CLEAN,
    "mark.csv": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "semicolons.csv": f"id;stars;review\nk1;5,0;{QUIET}\nk2;1;{BROKE}\n",
    "declared.csv": f"sep=|\nid|stars|review\nk1|5|{QUIET}\nk2|1|{BROKE}\n",
    "tabs.txt": f"id\tstars\treview\nk1\t5\t{QUIET}\nk2\t1\t{BROKE}\n".encode("utf-16"),
    "tabs.tsv": f"id\tstars\treview\nk1\t5\t{QUIET}\nk2\t1\t{BROKE}\n",
    "titled.csv": "Kettle reviews,,\nExported by Ann, on Monday\n,,\n" + CLEAN,
    "gaps.csv": CLEAN.replace("\n", "\n\n,,\n"),
    "case.csv": CLEAN.replace("id,stars,review", "Review ID, STARS ,Review_Text"),
    "unquoted.csv": CLEAN.replace('"', ""),
    "middle.csv": f"id,review,stars\nk1,{QUIET},5\nk2,{BROKE},1\n",
    "trailing.csv": f'id,stars,review\nk1,5,"{QUIET}",,\nk2,1,{BROKE},\n',
    "spaced.csv": f'id, stars, review\nk1, 5, "{QUIET}"\nk2, 1, {BROKE}\n',
    "joined.csv": CLEAN.replace("k2", "id,stars,review\nk2"),
    "unusual.csv": CLEAN.replace("review", "What did you think of it?"),
    "rows.json": ROWS,
    "wrapped.json": {"count": 2, "data": {"reviews": ROWS}},
    "lists.json": {name: [row[name] for row in ROWS] for name in ROWS[0]},
    "columns.json": {name: {i: row[name] for i, row in enumerate(ROWS)} for name in ROWS[0]},
    "index.json": dict(enumerate(ROWS)),
    "split.json": {"columns": GRID[0], "index": [0, 1], "data": GRID[1:]},
    "array.jsonl": ROWS,
    "lines.json": "\n\n".join(str(row).replace("'", '"') for row in ROWS),
    "sheet.xlsx": excel({"Reviews": [["Kettle reviews"], [], *GRID]}),
    "rows.parquet": parquet(ROWS),
}


@pytest.mark.parametrize("name", SAME_TABLE)
def test_a_table_as_people_save_it_reads_as_the_clean_one(read, name):
    found = [(row.id, row.rating, row.text) for row in read(name, SAME_TABLE[name])]
    assert found == [("k1", 5, QUIET), ("k2", 1, BROKE)]


def test_rows_are_cited_as_a_spreadsheet_numbers_them(sentences):
    table = 'Title\n\nid,text\n1,"It leaks.\nIt is ""loud""."\n2,=1+1 is on the box.\n'
    expected = {"It leaks.": 4, 'It is "loud".': 4, "=1+1 is on the box.": 5}
    assert sentences("a.csv", table) == expected


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        (f"{QUIET}\n{BROKE}\n", [QUIET, BROKE]),
        ("fine kettle\nlid broke soon\n", ["fine kettle", "lid broke soon"]),
        (
            "good,it boils fast and is quiet\nbad,the lid broke after a week\n",
            ["it boils fast and is quiet", "the lid broke after a week"],
        ),
        (f"Customer remarks\n{BROKE}\nIt leaks.\n", [BROKE, "It leaks."]),
    ],
)
def test_a_first_row_is_a_header_only_if_it_looks_like_one(texts, table, expected):
    assert texts("a.csv", table) == expected


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        ('"Best" kettle ever.', '"Best" kettle ever.'),
        ('"She said "wow", twice."', 'She said "wow", twice.'),
        (r'"She said \"wow\"."', 'She said "wow".'),
        ('The 12" lid fits.', 'The 12" lid fits.'),
        ("Cheap,fast,loud", "Cheap,fast,loud"),
    ],
)
def test_careless_quoting_loses_nothing(texts, cell, expected):
    assert texts("a.csv", f"id,text\n1,{cell}\n2,{BROKE}\n") == [expected, BROKE]


@pytest.mark.parametrize("first", ['"Best kettle', '"Best" 12" kettle', '"Best" kettle'])
def test_a_table_with_tabs_may_quote_nothing(texts, first):
    cells = [first, 'It is 12"', '"Fine" they say']
    assert texts("a.tsv", "id\ttext\n" + "".join(f"1\t{cell}\n" for cell in cells)) == cells


def test_tabs_outrank_commas_that_every_row_happens_to_share(texts):
    cells = ["It is quiet, quick, and cheap.", "The lid leaks, sticks, and rattles."]
    assert texts("a.tsv", "".join(f"5\t{cell}\n" for cell in cells)) == cells


def test_quotes_escaped_by_backslashes_in_a_cell_of_several_lines(texts):
    table = 'id,text\n1,"A 12\\" lid,\nand \\"quiet\\""\n2,"Fine."\n'
    assert texts("a.csv", table) == ['A 12" lid,\nand "quiet"', "Fine."]


def test_a_quote_that_never_closes_is_refused_with_its_line(refusal):
    assert "line 3" in refusal("a.csv", f'id,text\n1,Fine.\n2,"It leaks.\n3,{BROKE}\n')


def test_stray_cells_are_left_out_with_a_word(texts, caplog):
    table = f"id,text,stars\n1,{BROKE},1\n2,Good for tea,4,checked\n3,It leaks.\n"
    assert texts("a.csv", table) == [BROKE, "Good for tea", "It leaks."]
    assert "a.csv: row 3: cells beyond the last column" in caplog.text


def test_a_row_that_could_be_read_two_ways_is_a_bad_record(write):
    write("a.csv", f"id,text,shop\n1,{BROKE},Leeds\n2,Cheap,fast,York\n3,It leaks.,Hull\n")
    first, second, third = read_records("a.csv")
    assert (first.id, third.id) == ("1", "3")
    assert isinstance(second, BadRecord)
    assert "row 3: has more cells" in second.error


def test_the_text_column_is_named_when_it_is_not_obvious(texts, refusal):
    table = f'Pros,Cons\n"{QUIET}",{BROKE}\n'
    assert "--column: 'Pros', 'Cons'" in refusal("a.csv", table)
    assert texts("a.csv", table, column="cons") == [BROKE]
    assert "no column 'body'. Its columns are 'Pros'" in refusal("a.csv", table, column="body")
    assert "no obvious text column" in refusal("a.csv", "id,product\n1,lamp\n")


def test_japanese_column_names_in_shift_jis(read):
    table = "商品,評価,投稿日,レビュー本文\r\n鍋,★★★★☆,令和6年5月1日,①軽くて使いやすいです。\r\n"
    (row,) = read("a.csv", table.encode("cp932"))
    assert (row.rating, row.date, row.text) == (4, "2024-05-01", "①軽くて使いやすいです。")


def test_named_columns(read, refusal):
    table = f"sku,head,when,score,text\n7,Poor,3 May 2024,2/5,{BROKE}\n"
    names = {"id_column": "sku", "title_column": "head", "date_column": "when"}
    (row,) = read("a.csv", table, rating_column="score", **names)
    assert (row.id, row.title, row.date, row.rating) == ("7", "Poor", "2024-05-03", 2)
    assert "row 2: 'Poor' is not a rating" in refusal("a.csv", table, rating_column="head")
    assert "row 2: 'Poor' is not a date" in refusal("a.csv", table, date_column="head")


@pytest.mark.parametrize(
    "written",
    [
        "2024-05-23",
        "2024/5/23",
        "23.05.2024",
        "5/23/24",
        "May 23rd, 2024",
        "2024年5月23日",
        "45435",
    ],
)
def test_dates(read, written):
    assert read("a.csv", f'date,text\n"{written}",{BROKE}\n')[0].date == "2024-05-23"


def test_an_unclear_date_is_settled_by_its_column_or_not_guessed(read, refusal, caplog):
    table = f"date,text\n01/02/2024,{BROKE}\n"
    assert read("a.csv", f"{table}25/02/2024,Fine.\n")[0].date == "2024-02-01"
    assert read("a.csv", f"{table}02/25/2024,Fine.\n")[0].date == "2024-01-02"
    assert not caplog.text
    assert read("a.csv", table)[0].date is None
    assert "the day or the month first" in caplog.text
    assert "01/02/2024" in refusal("a.csv", table, date_column="date")


def test_groups_keep_every_row_and_ids_stay_distinct(write):
    write("a.csv", "id,item,text\n1,mug,It leaks.\n2,,It is blue.\n1,mug,It chips.\n")
    groups = {r.id: [row.id for row in r.documents] for r in read_records("a.csv", group_by="Item")}
    assert groups == {"mug": ["1", "1#2"], "(blank)": ["2"]}


def test_a_speaker_column_makes_a_conversation_of_each_group(read, turns):
    table = "call,speaker,text\n1,Ann,It leaks.\n1,Bo,Since when?\n2,Ann,It is late.\n"
    assert turns("a.csv", table) == [
        ("Ann", "It leaks."),
        ("Bo", "Since when?"),
        ("Ann", "It is late."),
    ]
    assert [len(call.turns) for call in read("a.csv", table, group_by="call")] == [2, 1]
    assert len(read("a.csv", table, speaker_column="")) == 3


@pytest.mark.parametrize("name", ["speaker", "role"])
def test_a_table_of_talks_or_of_staff_is_no_conversation(texts, name):
    table = f"{name},content\nbaker,One.\njoiner,Two.\nnurse,Three.\n"
    assert texts("a.csv", table) == ["One.", "Two.", "Three."]


def test_every_sheet_of_data_is_read_and_the_rest_are_named(read, caplog):
    sheets = {
        "May": GRID,
        "June": [["id", "stars", "remarks"], ["k3", 2, "The handle gets too hot."]],
        "Totals": [["count"], [3]],
        "Old": GRID,
    }
    assert [row.id for row in read("a.xlsx", excel(sheets, hidden=["Old"]))] == ["k1", "k2", "k3"]
    assert "'Totals' has no column of text" in caplog.text
    assert "'Old' is hidden" in caplog.text


def test_a_merged_cell_belongs_to_each_of_its_rows(read):
    sheet = {"A1": "item", "B1": "text", "A2": "mug", "B2": QUIET, "B3": BROKE}
    rows = read("a.xlsx", excel({"A": sheet}, merged="A2:A3"), group_by="item")
    assert [row.group for row in rows] == ["mug", "mug"]


def test_a_whole_number_in_a_sheet_is_an_id_without_a_point(read):
    assert read("a.xlsx", excel({"A": [["id", "text"], [7, BROKE]]}))[0].id == "7"


def test_parquet_with_dates_nested_fields_and_whole_records(read, write):
    day = datetime.date(2024, 5, 1)
    (row,) = read("a.parquet", parquet([{"date": day, "post": {"words": BROKE, "likes": 2}}]))
    assert (row.date, row.text) == ("2024-05-01", BROKE)
    write("b.parquet", parquet([{"id": "r", "documents": [{"text": BROKE, "date": day}]}]))
    (record,) = read_records("b.parquet")
    assert (record.id, record.documents[0].date) == ("r", "2024-05-01")


@pytest.mark.parametrize("name", ["sheet.xlsx", "rows.parquet"])
def test_a_table_cut_short_is_damaged(refusal, name):
    assert "is a damaged" in refusal(name, SAME_TABLE[name][:-60])


def parquet_with(**columns):
    pyarrow.parquet.write_table(pyarrow.table({"text": [BROKE], **columns}), file := io.BytesIO())
    return file.getvalue()


NANOSECONDS = 1_714_521_600_123_456_789
UNHELD = {
    "instant": (NANOSECONDS, pyarrow.timestamp("ns")),
    "time": (1, pyarrow.time64("ns")),
    "duration": (1, pyarrow.duration("ns")),
    "far day": (2**30, pyarrow.date32()),
    "zone": (1, pyarrow.timestamp("ms", "Nowhere/Land")),
    "list": ([1], pyarrow.list_(pyarrow.timestamp("ns"))),
    "struct": ({"at": 1}, pyarrow.struct([("at", pyarrow.time64("ns"))])),
    "map": ([("a", 1)], pyarrow.map_(pyarrow.string(), pyarrow.duration("ns"))),
}


@pytest.mark.parametrize("kind", UNHELD)
def test_a_parquet_column_that_is_not_used_cannot_fail_the_file(texts, kind):
    value, its_type = UNHELD[kind]
    assert texts("a.parquet", parquet_with(odd=pyarrow.array([value], its_type))) == [BROKE]


def test_a_count_of_turns_does_not_make_rows_into_records(texts):
    assert texts("a.parquet", parquet_with(turns=[3])) == [BROKE]


def test_bad_bytes_in_parquet_matter_only_where_they_are_used(texts, refusal):
    file = parquet_with(odd=pyarrow.array([b"caf\xe9"]).view(pyarrow.string()))
    assert texts("a.parquet", file) == [BROKE]
    assert "row 1: 'odd'" in refusal("a.parquet", file, column="odd")


def test_nanosecond_times_are_dates(read):
    times = pyarrow.array([NANOSECONDS], pyarrow.timestamp("ns", "+09:00"))
    assert read("a.parquet", parquet_with(date=times))[0].date == "2024-05-01T09:00:00.123456+09:00"


@pytest.mark.parametrize(
    "cells",
    [
        "1 0 1",
        "TRUE False n/a",
        "yes no no",
        "4/5 80% 1e3",
        "2024-05-01T10:00Z - -",
        "good bad good",
    ],
)
def test_a_column_of_figures_or_labels_is_not_the_text(texts, cells):
    said = [BROKE, "The handle gets too hot to hold.", "It pours without a drip."]
    rows = "".join(f"{cell},{text}\n" for cell, text in zip(cells.split(), said, strict=True))
    assert texts("a.csv", f"feedback,verified_reviews\n{rows}") == said


def test_numbers_alone_are_refused_unless_their_column_is_named(texts, refusal):
    rows = [{"id": "k1", "comments": 3, "review": True}]
    assert "no obvious text column" in refusal("a.parquet", parquet(rows))
    assert texts("a.parquet", parquet(rows), column="comments") == ["3"]


def test_a_few_written_answers_among_bare_ones_are_the_text(texts):
    answers = ["No", "No", "5", BROKE]
    table = "".join(f"{answer},Steel kettle with a long cord\n" for answer in answers)
    assert texts("a.csv", f"comment,product\n{table}") == answers


@pytest.mark.parametrize(
    ("written", "date"),
    [
        ("2024-05-23T00:00:00+09:00", "2024-05-23T00:00:00+09:00"),
        ("2024-05-23 16:05:00 -0800", "2024-05-23T16:05:00-08:00"),
        ("2024-05-23 16:05:00.120 UTC", "2024-05-23T16:05:00+00:00"),
        ("2024/05/23 4:05:00 PM GMT+9", "2024-05-23T16:05:00+09:00"),
        ("2024/05/23 16:05:00-03:30", "2024-05-23T16:05:00-03:30"),
        ("2024年5月23日 午後4:05 (JST)", "2024-05-23T16:05:00+09:00"),
        ("Thu May 23 16:05:00 +0530 2024", "2024-05-23T16:05:00+05:30"),
        ("Thu May 23 2024 16:05:00 GMT-0400 (EDT)", "2024-05-23T16:05:00-04:00"),
        ("May 23, 2024 4:05 p.m. PDT", "2024-05-23T16:05:00-07:00"),
        ("23 May 2024 10:00-11:00", "2024-05-23T10:00:00"),
        ("23 May 2024 9:00-11:00", "2024-05-23T09:00:00"),
        (str(NANOSECONDS), "2024-05-01T00:00:00+00:00"),
    ],
)
def test_a_date_keeps_its_zone(read, written, date):
    assert read("a.csv", f'date,text\n"{written}",{BROKE}\n')[0].date == date
