import re
from dataclasses import replace

import pytest

import compend
from compend.output import html
from compend.readers import ReadOptions, read_bytes

TEXT = b"The ferry sails. Dogs ride free. Fares will rise. Cats pay a pound. Bikes are welcome."


@pytest.mark.parametrize(("passage", "links"), [((2, 3), []), ((3, 4), ["g1-4-back"])])
def test_a_best_answer_that_begins_out_of_view_is_pointed_to_once(passage, links):
    documents = read_bytes("a.txt", TEXT, ReadOptions())
    summary = compend.summarize(documents, method="lead", sentences=5)
    marked = [replace(each, best_answer=at in passage) for at, each in enumerate(summary.sentences)]
    page = html.write([replace(summary, sentences=tuple(marked))], documents)
    assert re.findall(r'href="#([^"]+)" aria-label="Best answer: \d', page) == links
    assert all(f'id="{link}"' in page for link in links)
