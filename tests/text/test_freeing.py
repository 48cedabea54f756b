import gc
import weakref

from compend.annotate.writing import Writing
from compend.document import Document


def test_an_analysis_is_freed_without_the_collector():
    analysis = Writing.of([Document("The ferry left late. It came back at noon.", id="a")])
    assert len(analysis.grade) == len(analysis.is_apparatus) == len(analysis.merit) == 2
    watched = weakref.ref(analysis)
    gc.disable()
    try:
        del analysis
        assert watched() is None
    finally:
        gc.enable()
