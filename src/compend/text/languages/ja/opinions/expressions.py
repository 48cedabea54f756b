"""Japanese opinions: each opinion word, with the aspects it describes and its sign there."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING

from compend.text.languages.ja.opinions.aspects import Aspects, is_noun, names_of
from compend.text.languages.ja.opinions.polarity import in_context
from compend.text.languages.rules import word_set
from compend.text.opinions.lexicon import Entry, Lexicon
from compend.text.opinions.parses import WHOLE, Judgement, after, before

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span

# Endings that make an opinion of any verb: 使いやすい, 分かりにくい.
_EASE = {"易い": 1, "難い": -1, "にくい": -1, "辛い": -1, "づらい": -1, "やすい": 1}

# Opinions only straight after their subject: 風情がある, 音がする.
_LIGHT = word_set("有る 無い ない 無し 為る")
_MISHAPS = word_set("滑る 倒れる 切れる 外れる 折れる 割れる 疲れる 迷う 間違える")


def has_cue(words: Sequence[str]) -> bool:
    return not _EASE.keys().isdisjoint(words)


def judgements(doc: "Doc", lexicon: Lexicon) -> Iterator[Judgement]:
    expressions = list(_expressions(doc, lexicon))
    taken = {token.i for span, entry in expressions if entry.polarity is not None for token in span}
    for span, entry in expressions:
        for aspect in Aspects(lexicon, taken).of(span) or [span[:0]]:
            names = names_of(aspect, lexicon) if aspect else [WHOLE]
            listed = entry.polarity_for(*reversed(names), *(name[-1:] for name in names))
            if listed is not None and (polarity := in_context(span, listed)) is not None:
                # That a voice cannot be heard is good of the next room, and bad of a call.
                if listed < 0 < polarity and entry.polarity is None and span[0].norm_ == "聞こえる":
                    continue
                yield Judgement(aspect, span, polarity, names[0], is_vague=not aspect)


def _expressions(doc: "Doc", lexicon: Lexicon) -> Iterator[tuple["Span", Entry]]:
    found = {
        start: (end, entry)
        for start, end, entry in lexicon.find([token.norm_.lower() for token in doc])
    }
    for verb, token in pairwise(doc):
        if token.norm_ in _EASE and verb.tag_.startswith("動詞"):
            # What is easy to break is bad, and what is hard to soil is good.
            start = verb.i - (verb.norm_ == "為る" and any(map(is_noun, before(verb))))
            is_mishap = verb.norm_ in _MISHAPS or (
                start in found and found[start][1].polarity == -1
            )
            found.pop(token.i, None)
            found.pop(verb.i, None)
            found[start] = (token.i + 1, Entry(_EASE[token.norm_] * (-1 if is_mishap else 1)))
    for start, (end, entry) in sorted(found.items()):
        if _is_used_as_opinion(span := doc[start:end]):
            yield span, entry


def _is_used_as_opinion(expression: "Span") -> bool:
    first, following = expression[0], after(expression[-1])
    has_subject = before(first).text in ("が", "は", "も", "の")
    if first.norm_ in _LIGHT:
        return has_subject and is_noun(before(first, 2)[0])
    # These say when or how often, unless they have a subject: よく行く, 早く着いた.
    if expression.text in ("よく", "良く", "早く", "遅く", "早") and not has_subject:
        return not any(each.tag_.startswith(("動詞", "名詞")) for each in following)
    return following.text not in ("度", "性")  # 満足度
