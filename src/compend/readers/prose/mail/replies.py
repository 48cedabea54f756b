"""Which lines of a mail its sender wrote or forwarded: not those of a mail that it answers."""

import re
from collections.abc import Iterator
from itertools import chain

from compend.readers.prose.mail.envelope import ADDRESS, Envelope, is_forward
from compend.readers.prose.mail.lines import Line
from compend.readers.prose.mail.reply_headers import (
    Header,
    attribution_length,
    field_in,
    header_at,
    is_attribution,
    is_ruled,
    shown,
)
from compend.readers.prose.mail.signatures import without_signature

_FORWARD_MARK = re.compile(r"-* ?(begin )?(forwarded message|転送(された)?メッセージ):? ?-*", re.I)
_REPLY_MARK = re.compile(r"-{2,} ?(original message|元のメッセージ) ?-{2,}", re.I)
_FORWARD_END = re.compile(r"-{2,} ?end (of )?forwarded message ?-{2,}", re.I)


def own_lines(lines: list[Line], envelope: Envelope) -> list[Line]:
    """A mail that is forwarded is kept, since it is what the sender has to say."""
    stretches = list(_Thread(lines, envelope).stretches())
    kept = [line for stretch in stretches for line in without_signature(stretch, envelope)]
    # "Thanks, Ann" may be all that there is to say.
    return kept if any(line.text for line in kept) else list(chain(*stretches))


class _Thread:
    """Goes down a mail and those that it forwards, as far as one that is only answered."""

    def __init__(self, lines: list[Line], envelope: Envelope) -> None:
        self._lines = lines
        self._envelope = envelope
        self._awaits_forward = is_forward(envelope.subject)
        # A forwarded mail may be quoted as a whole.
        self._depth = 0
        self._own: list[Line] = []
        self._has_text = self._is_inside_forward = False

    def stretches(self) -> Iterator[list[Line]]:
        """The runs of lines between quotations and headers, each ending in a blank one."""
        index: int | None = 0
        while index is not None and index < len(self._lines):
            line = self._lines[index]
            index, ends_stretch = self._step(index)
            if (ends_stretch or index == len(self._lines)) and self._own:
                yield [*self._own, Line(line.number, 0, "")]
                self._own = []

    def _step(self, index: int) -> tuple[int | None, bool]:
        """Take one line or header. Gives where to go on, if anywhere, and if a stretch ends."""
        line = self._lines[index]
        if not (text := shown(line)):
            self._own += [line._replace(depth=last.depth) for last in self._own[-1:]]
            return index + 1, False
        if line.depth > self._depth and not self._awaits_forward:
            # GroupWise writes ">>> Ann, date >>>", and does not mark the lines below.
            is_framed = line.depth == 3 and text.endswith(">>>")
            is_last = is_framed and is_attribution(text, False, self._envelope)
            return None if is_last else index + 1, True
        if self._own and self._own[-1].depth != line.depth:
            return index, True
        self._depth += line.depth > self._depth
        if (opens := _FORWARD_MARK.fullmatch(text)) or _FORWARD_END.fullmatch(text):
            self._awaits_forward = bool(opens)
            return index + 1, True
        if header := self._header(index, text):
            return self._after(header), True
        if self._awaits_forward and self._opens_quoted_forward(index, text):
            return index + 1, True
        self._own.append(line)
        if text.endswith((":", "：", ">", "--")) and (
            length := attribution_length(self._own, self._quotes_follow(index + 1), self._envelope)
        ):
            del self._own[-length:]
            return self._after(Header(index + 1, [])), True
        if not is_ruled(text):
            self._has_text = True
            self._awaits_forward &= line.depth == 0
        return index + 1, False

    def _opens_quoted_forward(self, index: int, text: str) -> bool:
        """Whether a line is "Begin forwarded message:" in another language."""
        return bool(
            re.fullmatch(r"[^.!?,]{1,50}[:：]", text)
            and (start := self._next_written(index + 1))
            and self._lines[start].depth
            and header_at(self._lines, start, self._envelope)
        )

    def _header(self, index: int, text: str) -> Header | None:
        """The header that starts here. "Original Message" marks one, whatever its fields are."""
        if not field_in(self._lines[index]):
            ahead = self._lines[index + 1 : index + 3]
            is_bare_mark = _REPLY_MARK.fullmatch(text) and not any(map(field_in, ahead))
            return Header(index + 1, []) if is_bare_mark else None
        header = header_at(self._lines, index, self._envelope)
        if not header and any(_REPLY_MARK.fullmatch(shown(line)) for line in self._own[-2:]):
            header = Header(index, [])
        # The rule above a header is a part of it.
        while header and self._own and (not (above := shown(self._own[-1])) or is_ruled(above)):
            self._own.pop()
        return header

    def _after(self, header: Header) -> int | None:
        if self._awaits_forward or self._is_passed_on(header):
            self._depth += self._quotes_follow(header.end)
            self._awaits_forward = any(map(is_forward, header.values))
            self._is_inside_forward = True
            return header.end
        # Answers may follow between quoted lines, but only if the quoted ones are marked.
        return header.end if self._quotes_follow(header.end) else None

    def _is_passed_on(self, header: Header) -> bool:
        """Whether a mail is forwarded, or pasted in, with no known sign of it in the subject."""
        envelope = self._envelope
        if not header.values or envelope.is_reply or self._is_inside_forward:
            return False
        if not envelope.is_threaded and not self._has_text:
            return True
        if not envelope.has_prefix:
            is_led_into = any(line.text.rstrip().endswith((":", "：")) for line in self._own[-1:])
            return is_led_into and not envelope.is_threaded
        # An answer goes back to whoever wrote, and a forward to someone else.
        writer = next(filter(ADDRESS.search, header.values), None)
        return bool(writer and envelope.recipients and not envelope.names_a_party(writer))

    def _quotes_follow(self, index: int) -> bool:
        first = self._next_written(index)
        return first is not None and self._lines[first].depth > self._depth

    def _next_written(self, index: int) -> int | None:
        ahead = enumerate(self._lines[index : index + 4], index)
        return next((at for at, line in ahead if line.text.strip()), None)
