"""What benchmarks share: scoring summaries, and printing results as Markdown."""

from collections.abc import Iterable, Mapping, Sequence

from compend.api import Summarizer
from compend.document import Record
from compend.evaluation.comparison import Scores, differences, estimates
from compend.evaluation.rouge import F1, Rouge

# For each system, its summary of each record.
Outputs = Mapping[str, Sequence[str]]


def recall_at(words: int) -> Rouge:
    """DUC's measure."""
    return Rouge(measures=("1", "2"), word_limit=words)


def summaries(records: Iterable[Record], **options: object) -> list[str]:
    summarizer = Summarizer(**options)
    return [summarizer.summarize_record(record).text for record in records]


def score(outputs: Outputs, records: Sequence[Record], rouge: Rouge = F1) -> Scores:
    scores: Scores = {name: {measure: [] for measure in rouge.measures} for name in outputs}
    for name, texts in outputs.items():
        for text, record in zip(texts, records, strict=True):
            for measure, each in rouge.score(text, record.references, record.lang).items():
                scores[name][measure].append(100 * rouge.headline_of(each))
    return scores


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    for row in (header, ["---"] * len(header), *rows):
        print("|", " | ".join(map(str, row)), "|")
    print(flush=True)


def print_scores(title: str, scores: Scores) -> None:
    """Means with 95% intervals, and each system's Wilcoxon-Holm p against the first."""
    first = next(iter(scores))
    tests = {
        (measure, test.second): f"{test.p:.3f}"
        for measure, found in differences(scores).items()
        for test in found
        if test.first == first
    }
    rows = [
        [
            name,
            *(f"{e.mean:.2f} ({e.low:.1f}-{e.high:.1f})" for e in by_measure.values()),
            " / ".join(tests.get((measure, name), "-") for measure in by_measure),
        ]
        for name, by_measure in estimates(scores).items()
    ]
    print_table([title, *(f"ROUGE-{m}" for m in scores[first]), f"p against {first}"], rows)
