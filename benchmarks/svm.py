"""The experiment of Hirao et al. (2002): train on DUC-2001, and test on DUC-2002."""

from benchmarks.report import print_scores, recall_at, score
from compend.api import Summarizer
from compend.document import Record
from compend.training import svm
from experiments.corpora import Corpora


def run(corpora: Corpora) -> None:
    plain = Summarizer(words=100, method="svm")
    training = corpora.records("duc2001-single.train")
    model = svm.fit([(plain.prepare(record), record) for record in training])

    # The two years share a few articles, which the machine would have seen.
    seen = {_opening(record) for record in training}
    records = [r for r in corpora.records("duc2002-single.test") if _opening(r) not in seen]
    systems = {
        "svm, trained on DUC-2001": Summarizer(words=100, model=model),
        "svm, shipped": plain,
        "lead": Summarizer(words=100, method="lead"),
    }
    outputs = {
        name: [summarizer.summarize_record(record).text for record in records]
        for name, summarizer in systems.items()
    }
    title = f"duc2002-single.test, {len(records)} unseen"
    print_scores("ROUGE-1 / 2", {title: score(outputs, records, recall_at(100))})


def _opening(record: Record) -> str:
    return "".join(filter(str.isalnum, record.documents[0].text))[:200]
