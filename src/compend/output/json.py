"""JSON: a summary a line."""

import json
import re
from collections.abc import Sequence

from compend.summary import Result
from compend.text.characters import BIDI_CONTROLS

# JSON allows these bare, but a terminal acts on some, and `splitlines` breaks a line at others.
_UNRULY = re.compile(f"[\x7f-\x9f\u2028\u2029{BIDI_CONTROLS}]")
# A message may quote any bytes. Strict parsers refuse even a lone surrogate's escape, so the
# escape is itself escaped, and arrives as text.
_SURROGATE = re.compile("[\ud800-\udfff]")


def write(results: Sequence[Result]) -> str:
    return "".join(json_line(result.to_dict()) for result in results)


def json_line(value: object) -> str:
    """One line, which can always be encoded as UTF-8."""
    text = _UNRULY.sub(_escape, json.dumps(value, ensure_ascii=False))
    return _SURROGATE.sub(lambda found: "\\" + _escape(found), text) + "\n"


def _escape(found: re.Match[str]) -> str:
    return f"\\u{ord(found[0]):04x}"
