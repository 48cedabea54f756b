"""The words that stand around a summary. A page of Japanese is in Japanese throughout."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple, Self
from unicodedata import east_asian_width

from compend.output.aspects import ASPECTS_SHOWN, rows_of
from compend.output.inert import ELLIPSIS, label
from compend.summary import LABELS, Sentence, Summary
from compend.text.languages.detection import detect_language

_WIDEST_HEADING = 48  # columns, in a citation

_PHRASES = {
    "line": ("line {}", "{}行目"),
    "page": ("page {}", "{}ページ"),
    "row": ("row {}", "{}行目"),
    "turn": ("turn {}", "発言{}"),
    "under": ("under “{}”", "「{}」"),
    "comma": (", ", "、"),
    "agree": ("{:,} reviews agree", "{:,}件が同意見"),
    "agree alone": ("1 review says so", "1件の意見"),
    "copies": ("{:,} reviews use these words", "{:,}件に同じ文"),
    "praise": ("{}: {}, praise", "{}：{}（好評）"),
    "complaint": ("{}: {}, a complaint", "{}：{}（不評）"),
    "serious": ("Serious report", "重大な報告"),
    "reason": ("Reason", "用件"),
    "outcome": ("Outcome", "結果"),
    "decision": ("Decision", "決定事項"),
    "action": ("Action", "今後の対応"),
    "colon": ("{}: ", "{}："),
    "back to summary": ("Back to the summary", "要約に戻る"),
    "truncated": ("cut short", "途中まで"),
    "words": ("{:,} of {:,} words", "{:,}語（上限{:,}語）"),
    "chars": ("{:,} of {:,} characters", "{:,}字（上限{:,}字）"),
    "bytes": ("{:,} of {:,} bytes", "{:,}バイト（上限{:,}バイト）"),
    "sentences": ("{:,} of {:,} sentences", "{:,}文（上限{:,}文）"),
    "tokens": ("{:,} of {:,} tokens", "{:,}トークン（上限{:,}トークン）"),
    "method": ("method {}", "手法 {}"),
    "timed out": ("the solver ran out of time", "ソルバーは時間切れ"),
    "summary": ("Summary", "要約"),
    "summaries": ("Summaries", "要約"),
    "sources": ("Sources", "原文"),
    "aspects": ("What reviewers say", "観点ごとの評価"),
    "aspect": ("Aspect", "観点"),
    "positive": ("Positive", "好評"),
    "negative": ("Negative", "不評"),
    "more aspects": ("The {} most discussed aspects.", "言及の多い{}観点"),
    "more and serious": (
        "The {} most discussed aspects, and serious reports.",
        "言及の多い{}観点と、重大な報告",
    ),
    "rating": ("Rated {:g}", "評価 {:g}"),
    "back": ("Back to sentence {} of the summary", "要約の{}文目に戻る"),
    "more paragraphs": ("{:,} more paragraphs", "ほか{:,}段落"),
    "more turns": ("{:,} more turns", "ほか{:,}発言"),
    "not quoted": ("Not quoted: {:,} of {:,} sources", "引用のない原文：{:,}件（全{:,}件）"),
    "range": ("{:,} to {:,}", "{:,}～{:,}件目"),
    "query": ("Topic or question", "話題・質問"),
    "best answer": ("Best answer", "最良の回答"),
    "no answer": ("no answer", "該当なし"),
    "unmatched": (
        "Nothing in the text addresses this topic or question.",
        "この話題・質問に該当する箇所は、原文にありません。",
    ),
    "failed": ("Not summarized: {}", "要約できませんでした：{}"),
}


class Point(NamedTuple):
    """A count of reviews, and what it counts: a theme, or else the same words."""

    reviews: int
    theme: str | None
    polarity: int | None

    @classmethod
    def of(cls, sentence: Sentence) -> Self | None:
        """That a sentence is in its own review is not worth saying."""
        if sentence.agree and (sentence.agree > 1 or sentence.theme is not None):
            return cls(sentence.agree, sentence.theme, sentence.polarity)
        return None


@dataclass(frozen=True)
class Wording:
    """Any language but Japanese gets English."""

    lang: str = "en"

    def __call__(self, phrase: str, *values: object) -> str:
        return _PHRASES[phrase][self.lang == "ja"].format(*values)

    @classmethod
    def of_note(cls, sentences: Sequence[Sentence]) -> Self:
        """A note is pasted into records whole, so its parts are named in its own language."""
        is_note = any(each in LABELS for sentence in sentences for each in sentence.labels)
        return cls(detect_language([each.text for each in sentences])) if is_note else cls()

    def roles(self, sentence: Sentence) -> str:
        """Which parts of a note a sentence is, such as "Outcome, Action". Most are none."""
        return self("comma").join(self(role) for role in LABELS if role in sentence.labels)

    def lead_in(self, sentence: Sentence) -> str:
        """Those names as they open a line."""
        roles = self.roles(sentence)
        return roles and self("colon", roles)

    def citation(self, sentence: Sentence, shown: str | None = None) -> str:
        """The source of a sentence, and where in it a person would look.

        Its nearest heading is named, unless that is the one `shown` above it.
        """
        name = source_name(sentence.document.removesuffix(f":{sentence.row}"))
        heading = sentence.section[-1] if sentence.section else shown
        under = self("under", _shortened(label(heading))) if heading and heading != shown else None
        return self("comma").join(filter(None, [name, self._place(sentence), under]))

    def remarks(self, sentence: Sentence) -> list[str]:
        """How many reviews agree with a sentence, and whether it is whole."""
        point = Point.of(sentence)
        remarks = [self.count(point)] if point else []
        return [*remarks, self("truncated")] if sentence.truncated else remarks

    def count(self, point: Point) -> str:
        if point.theme is None:
            return self("copies", point.reviews)
        count = self("agree" if point.reviews > 1 else "agree alone", point.reviews)
        return self("praise" if point.polarity == 1 else "complaint", count, label(point.theme))

    def caption(self, summary: Summary) -> str | None:
        """Which aspects the table has, if it does not have them all."""
        shown = len(rows_of(summary))
        names = {each.name for each in summary.aspects} | {
            each.aspect for each in summary.themes if each.aspect
        }
        if shown >= len(names):
            return None
        return self("more and serious" if shown > ASPECTS_SHOWN else "more aspects", ASPECTS_SHOWN)

    def account(self, summary: Summary) -> str:
        """How much of the budget was spent, and by what."""
        parts = [self(summary.unit, summary.length, summary.budget), self("method", summary.method)]
        if summary.solver.timed_out:
            parts.append(self("timed out"))
        return " · ".join(parts)

    def _place(self, sentence: Sentence) -> str | None:
        if sentence.time is not None:
            return clock(sentence.time)
        for unit in ("line", "page", "row"):
            if (number := getattr(sentence, unit)) is not None:
                return self(unit, number)
        return None if sentence.turn is None else self("turn", sentence.turn + 1)


ENGLISH = Wording()


def source_name(document: str) -> str:
    """A bare number would be taken for a place, or a count."""
    return f"#{document}" if document.isdecimal() else label(document)


def _shortened(heading: str) -> str:
    widths = accumulate(1 + (east_asian_width(each) in "WF") for each in heading)
    start = heading[: sum(width <= _WIDEST_HEADING for width in widths)]
    if start == heading:
        return heading
    words = start.rpartition(" ")[0]
    return (words if 2 * len(words) > len(start) else start[:-1]) + ELLIPSIS


def clock(seconds: float) -> str:
    """A time as a player shows it."""
    minutes, second = divmod(int(seconds), 60)
    hour, minute = divmod(minutes, 60)
    return f"{hour}:{minute:02}:{second:02}" if hour else f"{minute}:{second:02}"
