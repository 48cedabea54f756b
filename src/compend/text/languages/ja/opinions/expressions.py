"""Japanese opinions: each opinion word, with the aspects it describes and its sign there."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from compend.text.languages.ja.opinions.aspects import aspects_of, is_noun, names_of
from compend.text.languages.ja.opinions.polarity import in_context
from compend.text.opinions.lexicon import Entry, Lexicon
from compend.text.opinions.opinion import WHOLE, Opinion

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span

# Endings that make an opinion of any verb: 使いやすい, 分かりにくい.
_EASE = {"易い": 1, "難い": -1, "にくい": -1, "辛い": -1, "づらい": -1, "やすい": 1}

# Opinions only straight after their subject: 風情がある, 音がする.
_LIGHT = ("有る", "無い", "ない", "無し", "為る")
_MISHAPS = ("滑る", "倒れる", "切れる", "外れる", "折れる", "割れる", "疲れる", "迷う", "間違える")


def has_cue(words: Sequence[str]) -> bool:
    return not _EASE.keys().isdisjoint(words)


def opinions_in(doc: "Doc", lexicon: Lexicon) -> list[Opinion]:
    expressions = list(_expressions(doc, lexicon))
    taken = {token.i for span, entry in expressions if entry.polarity is not None for token in span}
    named: list[Opinion] = []
    unnamed: list[Opinion] = []
    for span, entry in expressions:
        aspects = aspects_of(span, lexicon, taken)
        for aspect in aspects or [doc[span.start : span.start]]:
            names = names_of(aspect, lexicon) if aspects else [WHOLE]
            polarity = entry.polarity_for(*reversed(names), *(name[-1:] for name in names))
            if polarity is None:
                continue
            polarity = in_context(span, polarity)
            if polarity is not None:
                start = aspect.start_char if aspects else span.start_char
                end = start + len(aspect.text)
                lemma = "".join(token.lemma_ for token in span)
                implied = WHOLE if names[0] else lexicon.implied_topic(lemma)
                topic = names[0] or implied
                opinion = Opinion(
                    aspect.text, polarity, start, end, span.text, topic, bool(implied)
                )
                (named if aspects else unnamed).append(opinion)
    return named or unnamed


def _expressions(doc: "Doc", lexicon: Lexicon) -> Iterator[tuple["Span", Entry]]:
    found = {
        start: (end, entry)
        for start, end, entry in lexicon.find([token.norm_.lower() for token in doc])
    }
    for token in doc[1:]:
        verb = token.nbor(-1)
        if token.norm_ in _EASE and verb.tag_.startswith("動詞"):
            # What is easy to break is bad, and what is hard to soil is good.
            start = verb.i - (verb.norm_ == "為る" and verb.i > 0 and is_noun(verb.nbor(-1)))
            is_mishap = verb.norm_ in _MISHAPS or (
                start in found and found[start][1].polarity == -1
            )
            found.pop(token.i, None)
            found.pop(verb.i, None)
            found[start] = (token.i + 1, Entry(_EASE[token.norm_] * (-1 if is_mishap else 1)))
    for start, (end, entry) in sorted(found.items()):
        if _is_used_as_opinion(doc[start:end]):
            yield doc[start:end], entry


def _is_used_as_opinion(expression: "Span") -> bool:
    doc, first = expression.doc, expression[0]
    before = doc[max(0, first.i - 2) : first.i]
    after = doc[expression.end : expression.end + 1]
    if first.norm_ in _LIGHT:
        return (
            len(before) == 2 and before[1].text in ("が", "は", "も", "の") and is_noun(before[0])
        )
    if after.text in ("度", "性"):  # 満足度
        return False
    # These say when or how often, unless they have a subject: よく行く, 早く着いた.
    if first.text in ("よく", "良く", "早く", "遅く", "早") and len(expression) == 1:
        has_subject = before[-1:].text in ("が", "も", "は", "の") or any(
            child.dep_ == "nsubj" for child in first.children
        )
        return has_subject or not (after and after[0].tag_.startswith(("動詞", "名詞")))
    return True
