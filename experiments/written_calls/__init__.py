"""Model-written and model-labelled calls, chats and meetings, with what the corpora lack.

Files are named SPLIT-LANGUAGE[-TOPIC].txt. Each split had its own writers, who saw no other. A
conversation opens with "= kind | trade". Then each line is one sentence: "A: words {tag, tag x}".

    reason, outcome    why somebody got in touch; how that matter finally stood
    decision, action   what a meeting settled; a task for afterwards. Both still stand at the end
    empty, bare        says nothing; says nothing without the line that it responds to
    ask x, answer x    a question, and the line that answers it
    put x, yes x, no x an offer, proposal or request, and the line that accepts or refuses it
    void x, overturn x what turns out not to hold, and the lines that overturn it
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from compend.annotate.notes.acts import Act, Link
from compend.document import Document, Turn
from compend.training.marks import Marks, Pair

_LINE = re.compile(r"([A-Z]): (.+?)(?: \{(.+)\})?")


class Written(NamedTuple):
    kind: str
    document: Document
    marks: Marks


def written_calls(split: str, lang: str) -> Iterator[Written]:
    for path in sorted(Path(__file__).parent.glob(f"{split}-{lang}*.txt")):
        for number, text in enumerate(path.read_text("utf-8").strip().split("\n\n")):
            yield _conversation(f"{path.stem}:{number}", text)


def _conversation(name: str, text: str) -> Written:
    header, *lines = text.split("\n")
    parts = [_LINE.fullmatch(line).groups() for line in lines]
    turns = [Turn(words, speaker) for speaker, words, _ in parts]
    marks = marks_from({number: tags for number, (*_, tags) in enumerate(parts) if tags})
    return Written(header.split()[1], Document(id=name, turns=turns), marks)


def marks_from(tagged: Mapping[int, str]) -> Marks:
    """From the tags of each turn that has any."""
    acts: dict[Act, list[int]] = {act: [] for act in Act}
    lettered: dict[str, list[tuple[Act, int]]] = defaultdict(list)
    for number, listed in tagged.items():
        for tag in listed.split(", "):
            word, _, letter = tag.partition(" ")
            acts[Act[word.upper()]].append(number)
            lettered[letter].append((Act[word.upper()], number))

    def pairs(opening: set[Act], closing: set[Act]) -> list[Pair]:
        return [
            (earlier, later)
            for letter, tags in lettered.items()
            for first, earlier in tags
            for second, later in tags
            if letter and first in opening and second in closing and earlier < later
        ]

    links = {
        Link.RESPONDS: pairs({Act.ASK, Act.PUT}, {Act.ANSWER, Act.YES, Act.NO}),
        Link.REFUSES: pairs({Act.PUT}, {Act.NO}),
        Link.OVERTURNS: pairs({Act.VOID}, {Act.OVERTURN}),
    }
    return Marks(acts, links)
