"""What the two classes share: options, copies, imports and examples."""

import copy
import doctest
import importlib
import inspect
import pickle
import subprocess
import sys

import pytest
from langchain_core.documents import Document
from llama_index.core.schema import NodeWithScore, TextNode

from compend.errors import MissingExtraError, OptionError
from compend.integrations.langchain import CompendCompressor
from compend.integrations.llama_index import CompendPostprocessor

FERRY = "The Skerrin ferry sails again on Monday. Tickets now cost four pounds."
each_class = pytest.mark.parametrize("make", [CompendCompressor, CompendPostprocessor])


def shortened_by(step):
    if isinstance(step, CompendCompressor):
        return step.compress_documents([Document(FERRY)], "tickets")[0].page_content
    nodes = [NodeWithScore(node=TextNode(text=FERRY))]
    return step.postprocess_nodes(nodes, query_str="tickets")[0].text


@each_class
def test_options_are_checked_at_once(make):
    with pytest.raises(OptionError, match="--words and --chars each set the budget"):
        make(words=5, chars=50)
    with pytest.raises(TypeError, match="wrods"):
        make(wrods=5)


@each_class
@pytest.mark.parametrize(
    "duplicate",
    [
        copy.copy,
        copy.deepcopy,
        lambda step: pickle.loads(pickle.dumps(step)),
        lambda step: step.model_copy(deep=True),
        lambda step: type(step)(options=step.model_dump()["options"]),
    ],
)
def test_a_copy_keeps_the_budget(make, duplicate):
    assert shortened_by(duplicate(make(chars=20))) == shortened_by(make(chars=20))
    assert shortened_by(make(chars=20)) != shortened_by(make())


@each_class
def test_an_option_that_cannot_be_pickled_is_not_dropped(make):
    step = make(tokens=20, tokenizer=lambda text: len(text))
    with pytest.raises((pickle.PicklingError, AttributeError), match="lambda"):
        pickle.dumps(step)
    assert len(shortened_by(step)) <= 20


@pytest.mark.parametrize(
    ("module", "package", "extra"),
    [
        ("langchain", "langchain_core", "langchain"),
        ("llama_index", "llama_index.core", "llama-index"),
    ],
)
def test_a_missing_extra_is_named(monkeypatch, module, package, extra):
    monkeypatch.delitem(sys.modules, f"compend.integrations.{module}")
    monkeypatch.setitem(sys.modules, package, None)
    with pytest.raises(MissingExtraError, match=rf"pip install '\.\[{extra}\]'"):
        importlib.import_module(f"compend.integrations.{module}")


def test_compend_alone_imports_neither_library():
    code = "import sys, compend.integrations; compend.summarize('Hi.'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {"langchain_core", "llama_index", "pydantic"}.isdisjoint(loaded)


@each_class
def test_its_example_runs(make):
    names = dict(vars(inspect.getmodule(make)))
    test = doctest.DocTestParser().get_doctest(inspect.getdoc(make), names, "", None, None)
    failed, attempted = doctest.DocTestRunner().run(test)
    assert attempted > failed == 0
