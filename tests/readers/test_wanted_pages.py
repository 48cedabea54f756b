"""What `--pages` may say, and which files it is for."""

import json

import pytest

from compend.batch.checkpoint import Checkpoint
from compend.batch.job import Job
from compend.errors import InputError, OptionError
from compend.options import Options
from compend.readers import ReadOptions


@pytest.mark.parametrize(
    ("pages", "numbers"),
    [
        (None, [1, 2, 3, 4, 5, 6]),
        ("5", [5]),
        (5, [5]),
        ("3-", [3, 4, 5, 6]),
        ("5-999999999", [5, 6]),
        ("5-6, 1 – 2,2,9", [1, 2, 5, 6]),
        ("２－３", [2, 3]),
        (range(2, 5), [2, 3, 4]),
        (range(5, 0, -2), [1, 3, 5]),
    ],
)
def test_pages_come_once_each_in_the_order_of_the_file(pages, numbers):
    assert ReadOptions(pages=pages).wanted_pages(6) == numbers


@pytest.mark.parametrize("pages", ["", "0", "4-2", "3-0", "ii", "1,,2", -1, True, 2.5, range(3)])
def test_what_names_no_pages_is_refused(pages):
    with pytest.raises(OptionError, match="--pages must be like"):
        ReadOptions(pages=pages)


def test_a_file_that_is_too_short_says_how_long_it_is():
    with pytest.raises(InputError, match="has 6 pages, so --pages 7- leaves nothing"):
        ReadOptions(pages="7-").wanted_pages(6)


def test_a_file_without_pages_is_not_read_whole(refusal):
    assert "a.md: is read as markdown, which has no fixed" in refusal("a.md", "Hm.", pages=1)


def test_a_batch_resumes_only_with_the_same_pages():
    def begun(pages):
        settings = Job([], ReadOptions(pages=pages), Options()).settings()
        return Checkpoint("", json.loads(json.dumps(settings)))

    begun("2-4").check_same_job(begun(range(2, 5)), "out")
    for other in ("2-5", None):
        with pytest.raises(OptionError, match=r"other options \(--pages\)"):
            begun("2-4").check_same_job(begun(other), "out")
