"""Dates and times as chat programs and transcripts write them. The word lists are model-written."""

import re

CLOCK = r"\d{1,2}:\d\d(?::\d\d)?(?:[.,]\d{1,6})?"
NUMERIC_DAY = r"(?:\d{1,4}[-/.] ?\d\d?[-/.] ?\d{1,4}\.?|\d{4}[年년] ?\d\d?[月월] ?\d\d?[日일])"
DAY = (
    rf"(?:{NUMERIC_DAY}|[A-Z][a-z]{{2,8}} \d\d?(?:st|nd|rd|th)?,? \d{{4}}"
    r"|\d\d?[ -][A-Z][a-z]{2,8}[,-]? ?\d{2,4}|[A-Z][a-z]{2} \d\d?(?:st|nd|rd|th)|Today|Yesterday"
    r"|[Hh]eute|[Gg]estern|[Hh]oy|[Aa]yer|[Hh]oje|[Oo]ntem|[Aa]ujourd.hui|[Hh]ier|[今昨]日)"
    r"(?: ?[(（].{1,3}[)）])?"
)
_PERIOD_BEFORE = "午前|午後|上午|下午|凌晨|清晨|早上|中午|傍晚|晚上|오전|오후"
STAMP = (
    rf"(?>(?P<day>{DAY},?(?: (?:at|um|à|às|a las?))?[ T])?(?:(?P<before>{_PERIOD_BEFORE}) ?)?"
    rf"(?P<clock>{CLOCK})(?P<after>\s?[AaPp](?:\.\s?)?[Mm]\b\.?| Uhr\b)?"
    rf"(?:Z|\+\d\d:?\d\d| (?:UTC|GMT|JST)| ?(?:-->|[-–]) ?(?P<until>{CLOCK}))?)"
)
# A phone may put any words of its language around the time: "klo", "in the evening", "बजे".
_WORDS = r"[^\d\[\]:\t–-]{0,20}?"
PHONE_TIME = (
    rf"(?P<before>{_WORDS})(?P<clock>\d\d?(?:[:.]| ?h ?)\d\d(?:(?:[:.]| min )\d\d)?)"
    rf"(?P<after>{_WORDS})"
)

_FROM_ZERO = re.compile(r"00?:|0?1:\d\d:|\d\d?:\d\d\.\d")
_MORNING = re.compile(
    r"(?i)\b(?:a\.?\s?m|vorm|fm|öö|π\.μ|ص|sa|pg|dop)\b|morning|morgens|mañana|manhã|madrugada"
    r"|午前|上午|凌晨|清晨|早上|오전|सुबह|पूर्वाह्न"
)
_AFTERNOON = re.compile(
    r"(?i)\b(?:p\.?\s?m|nachm|em|ös|μ\.μ|م|ch|ptg|odp)\b|noon|evening|mittags|abends|tarde"
    r"|午後|下午|中午|傍晚|晚上|오후|दोपहर|शाम|अपराह्न|بعدازظهر"
)
_NIGHT = re.compile(r"(?i)night|nachts|noche|noite|रात")


def is_time_of_day(stamp: dict[str, str]) -> bool:
    """Whether the groups of a matched stamp hold a date, or words such as "PM"."""
    return bool(stamp["day"] or stamp["before"] or stamp["after"])


def seconds_of(stamp: dict[str, str]) -> float:
    """The time in the groups of a matched stamp."""
    clock = stamp["clock"]
    # Alone, 10:02 is read as minutes and seconds, so that it is cited just as it is written.
    if not is_time_of_day(stamp):
        return clock_seconds(clock)
    period = f"{stamp['before']} {stamp['after']}"
    fields = clock.replace(",", ".").split(":") if ":" in clock else re.findall(r"\d+", clock)
    hour, minute, second, *_ = *map(float, fields), 0
    return 3600 * _hour(hour, period) + 60 * minute + second


def clock_seconds(clock: str) -> float:
    """A place in a recording, such as 1:02, 0:01:02 or 00:01:02,500."""
    seconds = 0.0
    for field in clock.replace(",", ".").split(":"):
        seconds = 60 * seconds + float(field)
    return round(seconds, 3)


def _hour(hour: float, period: str) -> float:
    if _MORNING.search(period) or (_NIGHT.search(period) and hour % 12 < 5):
        return hour % 12
    return hour % 12 + 12 if _AFTERNOON.search(period) or _NIGHT.search(period) else hour


def counts_from_zero(clock: str) -> bool:
    """Whether a time looks like a place in a recording, and not like a time of day."""
    return _FROM_ZERO.match(clock) is not None


def are_round(times: list[float]) -> bool:
    """Whether times fall on fives, as those of an agenda do."""
    # Alone, 9:30 was read as minutes and seconds.
    step = 5 if max(times) < 3600 else 300
    return len(set(times)) > 1 and not any(time % step for time in times)
