"""The default for conversations: against lead and LexRank, renamed, and on kinds left out."""

from benchmarks import peers
from benchmarks.report import print_scores, score, summaries
from compend.document import Record
from experiments.conversations import BUDGETS, records, with_speakers
from experiments.corpora import Corpora
from experiments.structured import examples_by_corpus, fit_to

# MTS-Dialog has no test split here. Both corpora of meetings are left out together.
_SPLITS = {name: f"{name}.test" for name in BUDGETS} | {"mts-dialog": "mts-dialog.dev"}
_SAME_KIND = {"ami": "qmsum", "qmsum": "ami"}
_SEEDS_LEFT_OUT = 2


def run(corpora: Corpora) -> None:
    kinds = examples_by_corpus(corpora)
    for name, split in _SPLITS.items():
        found, budget = records(corpora, split), BUDGETS[name]
        ((unit, size),) = budget.items()
        others = {kind: kinds[kind] for kind in kinds if kind not in (name, _SAME_KIND.get(name))}
        models = {"kind left out": fit_to(others, _SEEDS_LEFT_OUT)}
        if name in ("tweetsumm", "mts-dialog"):  # the written ones include support and doctors
            unseen = {kind: others[kind] for kind in others if kind != "written"}
            models["kind left out, and the written ones"] = fit_to(unseen, _SEEDS_LEFT_OUT)
        outputs = {
            "default": summaries(found, **budget),
            "speakers renamed": summaries(map(_renamed, found), **budget),
            "speakers unnamed": summaries((with_speakers(each, {}) for each in found), **budget),
            **{label: summaries(found, model=model, **budget) for label, model in models.items()},
            "greedy solver": summaries(found, solver="greedy", **budget),
            "gain": summaries(found, method="gain", **budget),
            "lead": summaries(found, method="lead", **budget),
            "sumy LexRank": [peers.lexrank(record, unit, size) for record in found],
        }
        print_scores(f"{split} ({len(found)}), {size} {unit}", score(outputs, found))


def _renamed(record: Record) -> Record:
    """The last to speak becomes spk_0, so that the numbers tell nothing either."""
    speakers = dict.fromkeys(turn.speaker for turn in reversed(record.documents[0].turns))
    return with_speakers(record, {name: f"spk_{number}" for number, name in enumerate(speakers)})
