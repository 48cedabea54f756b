"""What benchmarks share: scoring summaries, and printing results as Markdown."""

from collections.abc import Iterable, Mapping, Sequence

from compend.api import Summarizer
from compend.document import Record
from compend.evaluation.comparison import Estimate, Scores, differences, estimates
from compend.evaluation.rouge import F1, Rouge

# For each system, its summary of each record.
Outputs = Mapping[str, Sequence[str]]

_SIGNIFICANCE = 0.05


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


def print_scores(title: str, corpora: Mapping[str, Scores]) -> None:
    """A row for each corpus and a column for each system, or the other way if there is only one."""
    cells = {corpus: _cells(scores) for corpus, scores in corpora.items()}
    systems = list(dict.fromkeys(system for each in cells.values() for system in each))
    rows = [[corpus, *(each.get(name, "") for name in systems)] for corpus, each in cells.items()]
    table = [[title, *systems], *rows]
    header, *rows = zip(*table, strict=True) if len(corpora) == 1 else table
    print_table(header, rows)


def _cells(scores: Scores) -> dict[str, str]:
    """Each system's means. The first has half of its 95% interval, and the others a "†" where
    they do not differ from it significantly."""
    first = next(iter(scores))
    level = {
        (test.second, measure)
        for measure, tests in differences(scores).items()
        for test in tests
        if test.first == first and test.p >= _SIGNIFICANCE
    }

    def cell(name: str, measure: str, each: Estimate) -> str:
        if name == first:
            return f"{each.mean:.1f}±{(each.high - each.low) / 2:.1f}"
        return f"{each.mean:.1f}{'†' if (name, measure) in level else ''}"

    return {
        name: " / ".join(cell(name, *each) for each in by_measure.items())
        for name, by_measure in estimates(scores).items()
    }
