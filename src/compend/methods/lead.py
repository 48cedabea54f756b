"""The baseline: the first sentences, passing over any that do not fit."""

import numpy as np

from compend.methods.candidates import pose_ranking
from compend.methods.task import Posed, Task
from compend.text.analysis import Grade


def pose(task: Task) -> Posed:
    analysis = task.analysis
    is_first_copy = analysis.first_copy == np.arange(len(analysis))
    earliness = 1 / (1 + np.arange(len(analysis)))
    allowed = (analysis.grade > Grade.FURNITURE) & is_first_copy
    return pose_ranking(task, earliness, allowed)
