"""What each line of a meeting's minutes is. The word lists are model-written."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Literal, NamedTuple

from compend.text.characters import columns_of, has_stop, is_terminated
from compend.text.speakers.messages import HEAD_CHARS, Line, written_lines
from compend.text.speakers.names import LABEL, is_field, is_name, speaker_name

# "finding": what the meeting as a whole concluded. "detail": who was there.
Kind = Literal["words", "heading", "finding", "detail", "listing"]

TASKS = (
    r"actions?(?: items?| points?)?|next steps?|to-?dos?|follow[- ]?ups?"
    r"|宿題|アクション(?:アイテム)?|今後の対応|次回まで"
)
FINDINGS = (
    rf"{TASKS}|conclusions?|resolutions?|resolved|decisions?|decided|agreed|consensus|outcomes?"
    r"|(?:speaker['’]s )?summary(?: of key points)?|next meeting"
    r"|結論|決定(?:事項)?|決議|まとめ|次回"
)
_ATTENDANCE = (
    r"(?:remote |in-person )?(?:attendees|attendance|participants)|attending|present|remote"
    r"|absent|regrets|apologies|出席者?|参加者|欠席者?"
)
_OFFICES = r"chairs?|presenters?|scribes?|note[- ]?takers?|司会|議長|書記|記録"
_NAMES_FINDINGS = re.compile(rf"(?i)(?:{FINDINGS})(?:(?: ?[/&・] ?| and )(?:{FINDINGS}))?")
_NAMES_DETAILS = re.compile(rf"(?i){_ATTENDANCE}|{_OFFICES}")
_BULLET = re.compile(r"[-*+•] +|・ *|\d{1,2}[.)] +")
_SPEAKER = re.compile(
    rf"[*_]{{0,2}}(?:{LABEL}|\?{{1,3}})[*_]{{0,2}} ?"
    r"(?::[*_]{0,2}(?:\s+|$)|：[*_]{0,2}\s*|(?<=[^\x00-\x7f]):)"
)
_HEADING = re.compile(r"#{1,6} |[■◆□◇]|【[^】]+】$|\*\*[^*:：]+\*\*$|[-=_*]{3,}$")
_FENCE = re.compile(r"```+(?=[^`]*$)|~~~+")
_INITIALS = re.compile(r"\([A-Z]{2,4}\)")
_LONGEST_TITLE = 70  # columns


class Entry(NamedTuple):
    """A line. Any `label` and its colon end at `words`, which is an offset in the text."""

    line: Line
    kind: Kind
    label: str  # "?" where the scribe did not know who spoke
    words: int
    depth: int  # in a list, from 1

    @property
    def said(self) -> str:
        return self.line.said[self.words - self.line.start :]

    @property
    def title(self) -> str:
        """Its label, or else its words without their marks and number."""
        return self.label or self.said.strip("#■◆□◇【】*_:：.．0123456789 ")


def label_of(words: str) -> str:
    match = _SPEAKER.match(words, 0, HEAD_CHARS)
    return speaker_name((match["speaker"] or "?").strip("_")) if match else ""


def entries_of(text: str) -> list[Entry]:
    entries = list(_with_attendance(_with_plain_headings(list(_entries(text)))))
    return list(_without_details_amid_talk(entries))


def _entries(text: str) -> Iterator[Entry]:
    fence = ""
    for line in written_lines(text):
        mark = _FENCE.match(line.said)
        if fence or mark or line.said[0] == "|":
            if mark and mark[0].startswith(fence):
                fence = "" if fence else mark[0]
            yield Entry(line, "listing", "", line.start, 0)
        else:
            yield _entry(line)


def _entry(line: Line) -> Entry:
    is_heading = _HEADING.match(line.said) is not None
    bullet = None if is_heading else _BULLET.match(line.said)
    at, depth = (bullet.end(), 1 + len(line.head)) if bullet else (0, 0)
    match = None if is_heading else _SPEAKER.match(line.said, at, HEAD_CHARS)
    label = label_of(match[0]) if match else ""
    entry = Entry(line, "words", label, line.start + (match.end() if match else at), depth)
    # "Agreed." is something that people say.
    if (label or not is_terminated(line.said)) and _NAMES_FINDINGS.fullmatch(entry.title):
        return entry._replace(kind="finding")
    is_roll = _are_names(entry) if label and entry.said else not depth
    if _NAMES_DETAILS.fullmatch(entry.title) and is_roll and (entry.said or is_attendance(entry)):
        return entry._replace(kind="detail")
    return entry._replace(kind="heading") if is_heading else entry


def _with_plain_headings(entries: list[Entry]) -> list[Entry]:
    """A short line with no stop is a heading if it is underlined, or stands apart over a label."""
    for index, entry in enumerate(entries[:-1]):
        line, after = entry.line, entries[index + 1]
        if entry.kind != "words" or entry.label or not _could_be_title(line.said):
            continue
        before = entries[index - 1] if index else None
        is_apart = not before or line.number > before.line.number + 1
        is_listed = bool(entry.depth) and not line.said[0].isdigit()
        is_listed |= bool(entry.depth and before and before.depth and not before.label)
        is_underlined = after.line.number == line.number + 1 and not after.line.said.strip("=-")
        is_over_turn = after.label and after.kind != "finding"
        if is_underlined or (is_apart and is_over_turn and not is_listed):
            entries[index] = entry._replace(kind="heading")
    return entries


def _could_be_title(words: str) -> bool:
    is_open = words.endswith((":", "：", ",")) or words[0].islower()
    is_short = columns_of(words) <= _LONGEST_TITLE
    return is_short and not (is_open or is_terminated(words) or has_stop(words))


def _with_attendance(entries: list[Entry]) -> Iterator[Entry]:
    """Names are details if they are listed under "Present", or in a row with their initials."""
    above: list[Entry] = []  # such a title, and the names under it so far
    for entry, after in zip(entries, [*entries[1:], None], strict=False):
        is_roll = len(_INITIALS.findall(entry.line.said)) > 1 and not entry.label
        is_under = len(above) == 1 or (len(above) > 1 and _bullet(above[-1]) == _bullet(entry))
        # Just above the first turn, "Budget" is as likely as "Ann".
        if after and after.label and after.kind == "words" and " " not in entry.said:
            is_under = False
        if entry.kind == "words" and (is_roll or is_under) and _are_names(entry):
            entry = entry._replace(kind="detail")
            above += [entry] * is_under
        else:
            is_title = entry.kind == "detail" and not (entry.label and entry.said)
            above = [entry] * is_title
        yield entry


def _without_details_amid_talk(entries: list[Entry]) -> Iterator[Entry]:
    """Details are left out, and "Chair: Motion Carried" looks like one, so its place decides."""
    speaking = Counter(each.label for each in entries if each.kind == "words" and each.said)
    has_begun = False
    for entry in entries:
        label = entry.label
        if entry.kind == "heading" or (entry.kind == "detail" and _HEADING.match(entry.line.said)):
            has_begun = False
        elif entry.kind == "detail" and (has_begun or (label and label in speaking)):
            entry = entry._replace(kind="words")
        elif entry.kind == "words" and label and not is_field(label):
            # "Venue: Town Hall" comes once and is no sentence, so the talk has yet to begin.
            has_begun |= speaking[label] > 1 or (is_name(label) and is_terminated(entry.said))
        yield entry


def _bullet(entry: Entry) -> str:
    return entry.line.said[0].strip("0123456789") or "1" if entry.depth else ""


def is_attendance(entry: Entry) -> bool:
    return re.fullmatch(f"(?i){_ATTENDANCE}", entry.title) is not None


def _are_names(entry: Entry) -> bool:
    names = re.split("[,、;]| and ", re.sub(r"\([^()]*\)", "", entry.said))
    names = [name.strip() for name in names]
    # "AB: Ann Bell" explains initials, but "AB: Yes" is a turn.
    is_turn = entry.label.isupper() and " " not in entry.said
    if is_turn or is_terminated(entry.said):
        return False
    return sum(map(is_name, names)) > 0.7 * sum(map(bool, names))
