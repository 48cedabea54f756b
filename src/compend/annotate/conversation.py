"""Conversations, analysed: what is worth quoting, who said it, and in what part."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import fields

import numpy as np
from numpy.typing import NDArray

from compend.annotate.claims import Claims
from compend.annotate.cues import find_cues
from compend.annotate.notes import Notes
from compend.annotate.notes.tagger import tagger_for
from compend.annotate.parts import infer_parts
from compend.arrays import Bools, Indices, Ints
from compend.attributes import cached_property
from compend.document import LISTINGS, RUNNING_TEXT, Block, Document, Turn
from compend.text import chatter, forms
from compend.text.analysis import NO_TURN, Analysis, Grade
from compend.text.languages import is_reply
from compend.text.languages.rules import Cue
from compend.text.sentences import Span
from compend.text.speakers import find_turns
from compend.text.ties import Ties

# Most turns are this simple, and need no splitter.
_ONE_SENTENCE = re.compile(r"(?:@\w|[A-Za-z][\w' ])[ \"-\-/->@-~’]{0,190}(?<! )[.!?]?")
_LONGEST_SIGNATURE = 2


class Conversation(Analysis):
    """What people said. A sentence that is all greeting or filler is furniture."""

    @staticmethod
    def split(source: Document | Turn, lang: str) -> Iterator[Span]:
        """Each sentence is trimmed of its greetings and fillers, unless that would leave none."""
        for span in _spans(source, lambda part: _sentences(part, lang)):
            start, end, block, speaker, _ = span
            if block.kind == "heading" and not block.level:
                # People leave out full stops in chats, and do not mean a heading by it.
                block = Block(block.start, block.end)
            left, right = chatter.message(source.text, start, end, lang)
            if left == right or block.kind in LISTINGS:
                yield Span(start, end, block, speaker, left == right)
            else:
                is_same = (left, right, block) == span[:3]
                yield span if is_same else Span(left, right, block, speaker)

    @staticmethod
    def split_lines(source: Document | Turn, lang: str) -> Iterator[Span]:
        """A line loses its speaker's label, and nothing else."""
        for span in _spans(source, lambda part: Analysis.split_lines(part, lang)):
            left, right = chatter.message(source.text, span.start, span.end, lang)
            yield span._replace(is_chatter=left == right)

    @cached_property
    def cues(self) -> Bools:
        """Whether each sentence has each `Cue`."""
        return find_cues(self)

    @cached_property
    def speaker(self) -> Ints:
        """Each sentence's speaker, by number. An unnamed turn or paragraph has one of its own."""
        numbers: dict[tuple[int, str | int], int] = {}
        found = []
        blocks = self.opens_block.cumsum().tolist()
        places = zip(self.document.tolist(), self.turn.tolist(), blocks, strict=True)
        for index, (document, turn, block) in enumerate(places):
            if turn == NO_TURN:
                name = self.spans[index].speaker or block
            else:
                name = self.documents[document].turns[turn].speaker or turn
            found.append(numbers.setdefault((document, name), len(numbers)))
        return np.array(found, np.int32)

    @cached_property
    def takes_floor(self) -> Bools:
        """Whether each sentence follows one by somebody else."""
        return np.concatenate(([True], self.speaker[1:] != self.speaker[:-1]))

    @cached_property
    def parts(self) -> Ints:
        """The `Part` that each sentence's speaker plays."""
        parts = np.empty(len(self), np.int32)
        for start, end in self.document_bounds():
            turns = self.documents[self.document[start]].turns
            parts[start:end] = infer_parts(
                self.speaker[start:end] - self.speaker[start],
                self.cues[start:end],
                self.terms.sizes[start:end] * ~self.says_nothing[start:end],
                is_named=any(turn.speaker for turn in turns) or bool(self.spans[end - 1].speaker),
            )
        return parts

    @cached_property
    def answers(self) -> Bools:
        """Whether each sentence comes straight after another speaker's question."""
        asks = self.cues[:, Cue.QUESTION] & ~self.says_nothing
        return np.concatenate(([False], asks[:-1])) & self.takes_floor & ~self.opens_document

    @cached_property
    def notes(self) -> Notes:
        return Notes(self, tagger_for(self.lang, self.model))

    @cached_property
    def labels(self) -> list[tuple[str, ...]]:
        return self.notes.labels

    @cached_property
    def grade(self) -> NDArray[np.int8]:
        notes, is_aside = self.notes, self.notes.bonds.is_aside
        grade = np.where(self._is_fragment, Grade.FRAGMENT, Grade.WHOLE).astype(np.int8)
        is_furniture = notes.is_empty | is_aside | self._is_signature() | self.has_hole
        if not is_furniture.all():
            grade[is_furniture] = Grade.FURNITURE
        is_wanted = notes.bonds.is_needed | notes.is_labelled | self.ties.joined
        is_wanted[1:] |= self._is_bare_answer[1:] & (grade[:-1] == Grade.WHOLE)
        grade[is_wanted & ~(self.has_hole | is_aside)] = Grade.WHOLE
        return grade

    @cached_property
    def ties(self) -> Ties:
        """The tagger's, and plain corrections. "Actually" and "I thought" are mere habits."""
        claims = Claims(self, ~self.opens_document)
        # "Oh, sorry." may come between a statement and its correction.
        is_passed_over = self.says_nothing & ~self.opens_document
        stretches = ((first - is_passed_over[first], last) for first, last in claims.corrected())
        return Ties(self.first_copy, stretches, needs=self.notes.bonds.needs)

    @cached_property
    def leans(self) -> Bools:
        """A bare answer needs its question, and "That means" needs what it explains."""
        opening = re.compile("|".join(each.talk.points_back for each in self.languages), re.I)
        points_back = np.array([opening.match(text) is not None for text in self.texts])
        follows_statement = np.concatenate(([False], self.is_whole[:-1]))
        is_bare = self._is_bare_answer & ~self.notes.bonds.is_explained
        return follows_statement & (is_bare | (points_back & ~self.takes_floor))

    @cached_property
    def awaits_answer(self) -> Bools:
        """Here a question is tied to its answer, or is itself what was needed, or is furniture."""
        return np.zeros(len(self), np.bool_)

    @cached_property
    def is_slight(self) -> Bools:
        """Whether each sentence, by its form, says too little to be quoted alone."""
        return self._is_fragment | self._is_bare_answer

    @cached_property
    def content(self) -> Indices:
        """How many of each sentence's words are not stop words."""
        return np.bincount(self.terms.sentence[self.terms.is_content], minlength=len(self))

    @cached_property
    def breaks_off(self) -> Bools:
        unfinished = self.languages[0].talk.unfinished
        lasts = (text.rpartition(" ")[2].rstrip(".…-") for text in self.texts)
        return np.array([last in unfinished for last in lasts])

    @cached_property
    def _is_fragment(self) -> Bools:
        return (self.terms.sizes < 3) | (self.content == 0) | self.breaks_off

    @cached_property
    def says_nothing(self) -> Bools:
        return np.array(
            [span.is_chatter or span.block.kind not in RUNNING_TEXT for span in self.spans]
        )

    @cached_property
    def _is_bare_answer(self) -> Bools:
        """Answers such as "No." and "Since Monday." say much, but only after their questions."""
        longest = self.languages[0].talk.longest_bare_answer  # twice that after a yes or a no
        is_bare = self.answers & ~self.cues[:, Cue.QUESTION] & (self.terms.sizes <= 2 * longest)
        for index in is_bare.nonzero()[0].tolist():
            if not is_reply(self.texts[index], self.languages):
                is_short = self.terms.sizes[index] <= longest
                is_bare[index] = is_short and not self.says_nothing[index]
        return is_bare

    def _is_signature(self) -> Bools:
        """A name alone, at the end of what somebody wrote."""
        terms = self.terms
        names = np.bincount(terms.sentence[(terms.kinds & forms.NAME) > 0], minlength=len(self))
        is_last = np.concatenate((self.takes_floor[1:], [True])) & ~self.takes_floor
        return is_last & (names == terms.sizes) & (names <= _LONGEST_SIGNATURE)


def as_conversation(analysis: Analysis) -> Conversation:
    """The same sentences, taken as talk."""
    if isinstance(analysis, Conversation):
        return analysis
    return Conversation(*(getattr(analysis, each.name) for each in fields(analysis) if each.init))


def _spans(
    source: Document | Turn, split: Callable[[Document | Turn], Iterable[Span]]
) -> Iterator[Span]:
    """A transcript that was given as one text is cut at its speakers' labels."""
    text = source.text
    if isinstance(source, Document) and (turns := find_turns(text)):
        for first, last, speaker in turns:
            for start, end, block, _, _ in split(Turn(text[first:last])):
                yield Span(first + start, first + end, block, speaker)
    else:
        yield from split(source)


def _sentences(source: Document | Turn, lang: str) -> Iterable[Span]:
    if _ONE_SENTENCE.fullmatch(text := source.text):
        return [Span(0, len(text), Block(0, len(text)))]
    return Analysis.split(source, lang)
