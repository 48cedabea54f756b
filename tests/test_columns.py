"""A summary for each cell of a real pandas or Polars column."""

import pandas as pd
import polars as pl
import pytest

from compend import Document, Summarizer, Turn
from compend.errors import InputError

SUMMARIZER = Summarizer(words=6)
FERRY = "The ferry sails again on Monday. Tickets now cost four pounds."
KILN = "The kiln was fired at dawn. Its glaze ran badly in the heat."
CELLS = [FERRY, None, "", " \n", "?! --", KILN]


@pytest.mark.parametrize(
    "column",
    [
        pd.Series(CELLS),
        pd.Series(CELLS, dtype=object, index=[9, 9, "columns", 0, 2, 1]),
        pd.Series(CELLS, dtype="string"),
        pd.Series(CELLS, dtype="category"),
        pd.Series(CELLS).to_numpy(),
        pl.Series(CELLS),
        [FERRY, float("nan"), pd.NA, pd.NaT, [], KILN],
    ],
)
def test_each_cell_has_its_own_summary_or_none(column):
    expected = [SUMMARIZER.summarize(FERRY), None, None, None, None, SUMMARIZER.summarize(KILN)]
    assert SUMMARIZER.summarize_each(column) == expected
    assert SUMMARIZER.summarize_each(iter(column)) == expected


@pytest.mark.parametrize("series", [pd.Series, pl.Series])
def test_a_cell_that_is_a_list_has_one_summary(series):
    found = SUMMARIZER.summarize_each(series([[FERRY, None, KILN], [None], None]))
    assert found == [SUMMARIZER.summarize([FERRY, None, KILN]), None, None]


def test_a_cell_may_be_a_document():
    call = Document(id="call-7", turns=[Turn("My ferry was late again.", "Oda")])
    (summary,) = SUMMARIZER.summarize_each([call])
    assert (summary.sentences[0].document, summary.sentences[0].speaker) == ("call-7", "Oda")


def test_the_query_and_the_progress_are_used():
    loops = []

    def progress(items, description, total=None):
        loops.append(total)
        return items

    found = SUMMARIZER.summarize_each(pl.Series([FERRY] * 2), query="tickets", progress=progress)
    assert [summary.text for summary in found] == ["Tickets now cost four pounds."] * 2
    assert loops == [2]


@pytest.mark.parametrize(
    "texts",
    [FERRY, Document(FERRY), None, pd.DataFrame({"text": [FERRY]}), pl.DataFrame({"text": [KILN]})],
)
def test_what_is_no_column_is_refused(texts):
    with pytest.raises(InputError, match=f"one column .* not a {type(texts).__name__}"):
        SUMMARIZER.summarize_each(texts)


@pytest.mark.parametrize("cell", [7, {"text": KILN}, [KILN, 7], "The kiln \ud83d was fired."])
def test_an_error_names_its_cell(cell):
    with pytest.raises(InputError, match=r"^Cell 1\b"):
        SUMMARIZER.summarize_each([FERRY, cell])
