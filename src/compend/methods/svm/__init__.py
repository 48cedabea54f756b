"""Ranking sentences by a support vector machine (Hirao et al., 2002)."""

from compend.methods.candidates import exclude_repeats, pose_ranking, stands_alone
from compend.methods.svm.features import sentence_features
from compend.methods.svm.machine import Machine
from compend.methods.task import Posed, Task
from compend.models import shipped_model


def pose(task: Task) -> Posed:
    model = task.own_model("svm") or shipped_model(f"svm-{task.analysis.lang}")
    distances = Machine.from_model(model).distances(sentence_features(task))
    return exclude_repeats(task, pose_ranking(task, distances, stands_alone(task)))
