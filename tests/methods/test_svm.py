import numpy as np
import pytest
from sklearn.svm import SVC

from compend import Document, Record, Summarizer
from compend.methods.svm.features import Features, sentence_features
from compend.methods.svm.machine import FIGURE_SCALE, Machine
from compend.training.svm import COST, DEGREE, separate


def test_the_papers_features_worked_by_hand():
    first, second = "Otters played under the bridge.", "Nobody complained about it, oddly enough."
    document = Document(f"{first} {second}", title="Otters return")
    features = sentence_features(Summarizer().prepare(Record(None, [document])))
    position, length, weight, likeness = features.figures.T.tolist()
    assert position == pytest.approx([1, 1 - len(first) / len(first + second)])
    assert length == pytest.approx([len(first) / len(second), 1])
    assert weight == [1, 0]
    assert likeness == pytest.approx([1 / (2 * 3) ** 0.5, 0])
    assert features.booleans == [
        ["preposition:under", "verb:play"],
        ["preposition:about", "verb:complain"],
    ]


def test_distances_are_scikit_learns_decision_values():
    random = np.random.default_rng(0)
    figures, flags = random.random((80, 4)), random.random((80, 6)) < 0.4
    labels = figures[:, 0] + flags[:, 2] > 0.9
    names = [[f"verb:{column}" for column in np.flatnonzero(row)] for row in flags]
    machine = Machine.from_model(separate(figures, names, labels).to_model("en"))

    inputs = np.hstack([FIGURE_SCALE * figures, flags])
    peer = SVC(C=COST, kernel="poly", degree=DEGREE, gamma=1, coef0=1, class_weight="balanced")
    expected = peer.fit(inputs, labels).decision_function(inputs)
    assert machine.distances(Features(figures, names)) == pytest.approx(expected, abs=0.01)
