"""The default for conversations: against lead and LexRank, renamed, and on kinds left out."""

from operator import ne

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
    scores, changed = {}, 0
    for name, split in _SPLITS.items():
        found, budget = records(corpora, split), BUDGETS[name]
        ((unit, size),) = budget.items()
        others = {kind: kinds[kind] for kind in kinds if kind not in (name, _SAME_KIND.get(name))}
        models = {"kind left out": fit_to(others, _SEEDS_LEFT_OUT)}
        if name in ("tweetsumm", "mts-dialog"):  # the written ones include support and doctors
            unseen = {kind: others[kind] for kind in others if kind != "written"}
            models["and the written ones"] = fit_to(unseen, _SEEDS_LEFT_OUT)
        outputs = {
            "compend": summaries(found, **budget),
            "lead": summaries(found, method="lead", **budget),
            "sumy LexRank": [peers.lexrank(record, unit, size) for record in found],
            "speakers unnamed": summaries((with_speakers(each, {}) for each in found), **budget),
            **{label: summaries(found, model=model, **budget) for label, model in models.items()},
        }
        scores[f"{split} ({len(found)}), {size} {unit}"] = score(outputs, found)
        changed += sum(map(ne, outputs["compend"], summaries(map(_renamed, found), **budget)))
    print_scores("ROUGE-1 / 2", scores)
    print(f"Renaming the speakers changes {changed} summaries.\n")


def _renamed(record: Record) -> Record:
    """The last to speak becomes spk_0, so that the numbers tell nothing either."""
    speakers = dict.fromkeys(turn.speaker for turn in reversed(record.documents[0].turns))
    return with_speakers(record, {name: f"spk_{number}" for number, name in enumerate(speakers)})
