"""JSON: a summary a line."""

import json
import re
from collections.abc import Sequence

from compend.output.results import Result

# JSON allows these bare, but a terminal acts on some, and `splitlines` breaks a line at others.
_UNRULY = re.compile("[\x7f-\x9f\u2028\u2029]")


def write(results: Sequence[Result]) -> str:
    return "".join(json_line(result.to_dict()) for result in results)


def json_line(value: object) -> str:
    text = json.dumps(value, ensure_ascii=False)
    return _UNRULY.sub(lambda found: f"\\u{ord(found[0]):04x}", text) + "\n"
