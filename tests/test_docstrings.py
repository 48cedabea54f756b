"""Each public name says what its arguments are, and shows an example that runs."""

import doctest
import inspect
import pydoc
import re
from dataclasses import fields

import pytest
import writing

import compend
from compend import evaluation, groups, readers, solvers
from compend.options import Options

PUBLIC = [
    *(getattr(compend, name) for name in compend.__all__),
    compend.Summarizer.summarize,
    compend.Summarizer.summarize_each,
    compend.Summarizer.summarize_record,
    compend.Summarizer.split,
    readers.read_records,
    groups.summarize_groups,
    solvers.solve,
    evaluation.convention,
    evaluation.confidence_interval,
    evaluation.pairwise_differences,
]
each_public = pytest.mark.parametrize("public", PUBLIC, ids=lambda each: each.__qualname__)


@each_public
def test_every_argument_is_explained(public):
    names = set() if public is compend.CompendError else set(inspect.signature(public).parameters)
    explained = re.findall(r"(?m)^    \**([\w, ]+): ", inspect.getdoc(public))
    assert names - {"self"} <= {name for each in explained for name in each.split(", ")}


@each_public
def test_its_example_runs(public, monkeypatch):
    monkeypatch.chdir(writing.EXAMPLES.parent)
    names = vars(inspect.getmodule(public)) | {n: getattr(compend, n) for n in compend.__all__}
    test = doctest.DocTestParser().get_doctest(inspect.getdoc(public), names, "", None, None)
    failed, attempted = doctest.DocTestRunner().run(test)
    assert attempted > failed == 0


def test_help_shows_the_real_options_of_summarize():
    shown = pydoc.render_doc(compend.summarize, renderer=pydoc.plaintext)
    options = [field.name for field in fields(Options)]
    assert list(inspect.signature(compend.summarize).parameters) == ["texts", *options]
    assert "words: int | None = None" in shown
    assert "**" not in shown
