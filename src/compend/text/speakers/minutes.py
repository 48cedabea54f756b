"""Minutes: turns among headings, paragraphs and conclusions, some of which nobody said."""

import re
from collections import Counter
from dataclasses import dataclass

from compend.text.speakers import Spans
from compend.text.speakers.minutes_lines import FINDINGS, TASKS, Entry, entries_of, is_attendance
from compend.text.speakers.names import is_field, is_name, is_role, speakers_among

_FEWEST_TURNS = 4
_MANY_TURNS = 20  # more than an article quotes
_MOST_PEOPLE = 1000  # a glossary may have more labels, and to search for each would be slow
_LABELLED = re.compile(r"(?m)^([^\n:：]{1,90}+)[:：]")
_CLOCK = re.compile(r"\d:\d\d")
_SECTION = (
    r"(?im)^(?:##+ |[■◆□◇]|[-=]{3,}\s*$|\*\*[^*:：\n]+\*\*\s*$|\d\d?[.．][^\n:：.。]{1,70}$"
    rf"|[*_【]{{0,2}}(?:{FINDINGS})[*_】]{{0,2}} ?(?:[:：/]|\s*$))|\n# "
)
_MINUTES = r"(?i)^minutes\b|meeting (?:notes|minutes)|roll call|stand-?up|weekly sync|議事録"
# Labels that come again and again in FAQs, proposals and reference pages.
_NOT_PEOPLE = (
    r"(?i)q\d*|questions?|answers?|why|how|what|when|where|who|context|rationale|consequences"
    r"|proposal|proposed|poll|vote|slides|workaround|impact|質問|回答|問|答|Ｑ"
)
# Manuals and changelogs say "you" and です too, so those are no sign of talk.
_SPOKEN = re.compile(
    r"[?？](?!\w)|\bI\b(?![/.])|(?i:\b(?:we|my|our|let['’]s|yes|yeah|okay|agreed?|thanks)\b)"
    r"|[すんた][かねよ]|ましょう|でしょう|思い|はい|お願い|賛成|反対|承知|了解|私"
)


@dataclass
class _Stretch:
    """What one person said, or, with no speaker, what the scribe wrote."""

    speaker: str | None
    entries: list[Entry]

    @property
    def span(self) -> tuple[int, int, str | None]:
        first = self.entries[0]
        start = first.words if self.speaker else first.line.start
        return start, self.entries[-1].line.end, self.speaker

    @property
    def paragraph(self) -> str:
        """The words that the label itself stands before."""
        first, *rest = self.entries
        origin = first.line.number if first.said or not rest else rest[0].line.number - 1
        wrapped = (e.said for n, e in enumerate(rest, 1) if e.line.number == origin + n)
        return " ".join([first.said, *wrapped])


def outranks_log(text: str) -> bool:
    """Whether a log has sections, which its own parser would give to whoever spoke last."""
    return re.search(_SECTION, text) is not None and not _is_surely_log(text)


def is_written_up(text: str) -> bool:
    """Whether a seeming log is an FAQ, or has a long preamble or headings amid its turns."""
    if _is_surely_log(text):
        return False
    entries = entries_of(text)
    labelled = [index for index, each in enumerate(entries) if each.label and each.kind == "words"]
    if not labelled:
        return False
    preamble = sum(len(each.said) for each in entries[: labelled[0]] if each.kind == "words")
    return (
        not _people(entries)
        or preamble > sum(len(entries[index].said) for index in labelled) > 0
        or any(each.line.said.startswith("##") for each in entries[labelled[0] :])
    )


def _is_surely_log(text: str) -> bool:
    """Only a log's parser keeps times, and an assistant's headings are part of what it says."""
    labels = _LABELLED.findall(text)
    return 2 * max(len(_CLOCK.findall(text)), sum(map(is_role, labels))) > len(labels)


def minutes_in(text: str) -> Spans:
    """All of a text but its labels and its attendance; or nothing, if it is not minutes."""
    labels = _LABELLED.findall(text)
    if len(labels) < _FEWEST_TURNS or len(set(labels)) == len(labels):
        return []
    entries = entries_of(text)
    stretches = _stretches(entries, _speakers(entries))
    return [each.span for each in stretches] if _is_meeting(stretches, entries) else []


def _people(entries: list[Entry]) -> Counter[str]:
    """How often each label comes, if it might be somebody's."""
    labels = [each.label for each in entries if each.kind == "words" and each.label.strip("?")]
    answers = ("A", "Ａ") if "Q" in labels or "Ｑ" in labels else ()
    return Counter(e for e in labels if e not in answers and not re.fullmatch(_NOT_PEOPLE, e))


def _speakers(entries: list[Entry]) -> set[str]:
    """Those who speak twice, and any other whose label is like theirs."""
    counts = _people(entries)
    names = speakers_among(counts.elements())
    regulars = {name for name in names if counts[name] > 1}
    are_initials = 2 * sum(name.isupper() for name in regulars) > len(regulars)
    rolls = (each.line.said for each in entries if each.kind in ("detail", "listing"))
    listed = " ".join(rolls) if len(names) <= _MOST_PEOPLE else ""
    speaking = {each.label for each in entries if each.label and _SPOKEN.search(each.said)}
    return regulars | {
        name
        for name in names
        if (name.isupper() if are_initials else name in speaking or name in listed)
    }


def _stretches(entries: list[Entry], speakers: set[str]) -> list[_Stretch]:
    stretches: list[_Stretch] = []
    current: _Stretch | None = None
    findings, depth = "", 0  # the title of any findings being listed; the depth of the last turn
    for entry in entries:
        if entry.kind in ("heading", "finding"):
            is_title = entry.kind == "finding" and not (entry.label and entry.said)
            findings = entry.title if is_title else ""
        if entry.kind == "detail":
            current = None
        elif entry.label in speakers and not (findings and _is_task(entry, findings, depth)):
            stretches.append(current := _Stretch(entry.label, [entry]))
            findings, depth = "", entry.depth
        elif current and _goes_on(current, entry):
            current.entries.append(entry)
        else:
            stretches.append(current := _Stretch(None, [entry]))
    return stretches


def _is_task(entry: Entry, findings: str, depth_of_turns: int) -> bool:
    """Under "Actions", the name in "AB: send the draft" is not who said it."""
    if entry.depth and not depth_of_turns:
        return True
    is_listed = entry.depth or re.search(f"(?i){TASKS}", findings)
    return bool(is_listed) and not _SPOKEN.search(entry.said)


def _goes_on(stretch: _Stretch, entry: Entry) -> bool:
    """In doubt it does not, since words are better left with nobody than with the wrong person."""
    if not stretch.speaker:
        return True
    label, first = entry.label, stretch.entries[0]
    is_stranger = label and not (is_field(label) or label.islower() or label[-1].isdigit())
    if entry.kind in ("heading", "finding") or (is_stranger and is_name(label) and not entry.depth):
        return False
    if not first.depth or entry.kind == "listing":
        return True
    # A turn that is an item holds only what is wrapped or indented under it.
    is_wrapped = not entry.depth and entry.line.number == stretch.entries[-1].line.number + 1
    return is_wrapped or len(entry.line.head) >= first.depth


def _is_meeting(stretches: list[_Stretch], entries: list[Entry]) -> bool:
    """Whether people answer each other in much of the text. Less will do in a declared meeting."""
    turns = [each for each in stretches if each.speaker]
    voices = Counter(each.speaker for each in turns)
    if len(turns) < _FEWEST_TURNS or not 1 < len(voices) < len(turns):
        return False
    said = [each.paragraph for each in turns]
    spoken = sum(_SPOKEN.search(each) is not None for each in said) / len(turns)
    written = sum(len(e.said) for e in entries if e.kind == "words" or e.label)
    if not written:  # as in a blank form
        return False
    share = sum(map(len, said)) / written
    if any(map(_shows_minutes, entries)):
        # A scribe may write no "I" and no question.
        return (spoken >= 0.2 or _returns(stretches) > 1) and share >= 0.15
    is_talk = spoken >= 0.3 and 8 * _returns(stretches) >= len(turns)
    return is_talk and share >= (0.2 if len(turns) >= _MANY_TURNS else 0.4)


def _shows_minutes(entry: Entry) -> bool:
    if entry.kind == "heading":
        return re.search(_MINUTES, entry.title) is not None
    return entry.kind == "detail" and is_attendance(entry)


def _returns(stretches: list[_Stretch]) -> int:
    """How often somebody speaks again under one heading, after another. A form's labels do not."""
    count, voices, last = 0, set[str](), None
    for stretch in stretches:
        if stretch.speaker:
            count += stretch.speaker in voices and stretch.speaker != last
            voices.add(last := stretch.speaker)
        elif any(each.kind == "heading" for each in stretch.entries):
            voices.clear()
    return count
