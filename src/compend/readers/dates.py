"""Dates as people write them, made ISO 8601."""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, timezone

from compend.errors import InputError

_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()
_MONTH = rf"(?P<month>{'|'.join(_MONTHS)})[a-z]*\.?"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
_YEAR = r"(?P<year>\d{4}|\d\d)(?![\d:])"
_ERAS = {"令和": 2018, "平成": 1988, "昭和": 1925}

_PLAIN_FORMS = (
    r"(?<!\d)(?P<year>\d{4}) ?[-/.年] ?(?P<month>\d\d?) ?[-/.月] ?(?P<day>\d\d?)(?!\d)",
    r"(?P<era>令和|平成|昭和)(?P<year>\d\d?|元)年(?P<month>\d\d?)月(?P<day>\d\d?)日",
    # As in "Wed Oct 10 20:19:24 +0000 2018".
    rf"\b{_MONTH} {_DAY} \d\d:\d\d:\d\d(?: \S+)? (?P<year>\d{{4}})$",
    rf"\b{_DAY}[-. ]+{_MONTH}[-, ]+{_YEAR}",
    rf"\b{_MONTH} {_DAY},? {_YEAR}",
    # Nobody puts the month first between dots.
    r"^(?P<day>\d\d?)\. ?(?P<month>\d\d?)\. ?(?P<year>\d{4})(?!\d)",
)
_EITHER_ORDER = re.compile(rf"(\d\d?)[-/.](\d\d?)[-/.]{_YEAR}")
_CLOCK = re.compile(
    r"(?P<before>午前|午後)? ?(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d)(?:[.,]\d+)?)?"
    r"(?: ?(?P<after>[ap]\.?m\b\.?|午前|午後))?"
)
# Hours ahead of UTC. Names that stand for several zones, such as IST and CST, are not here.
_ZONES = {
    name: hours
    for hours, names in [
        *((0, "z ut utc gmt"), (1, "cet"), (2, "cest eet"), (3, "eest"), (9, "jst kst")),
        *((10, "aest"), (11, "aedt"), (-4, "edt"), (-5, "est cdt"), (-6, "mdt"), (-7, "mst pdt")),
        (-8, "pst"),
    ]
    for name in names.split()
}
# After minutes alone, "-11:00" is the end of a span of time.
_OFFSET = re.compile(
    r" ?\(?(?:utc|gmt)? ?(?P<sign>[+−]|(?<![ t]\d\d:\d\d)(?<![ t]\d:\d\d)-)"
    r"(?P<hours>\d\d?):?(?P<minutes>\d\d)?\b"
)


class AmbiguousDateError(InputError):
    """A date such as 01/02/2024, with nothing to show whether the day comes first."""


def day_comes_first(column: Iterable[object]) -> bool | None:
    """What dates such as 25/02/2024 show about their column; None if nothing, or both."""
    shown = set()
    for value in column:
        if isinstance(value, str) and (match := _EITHER_ORDER.match(_plain(value))):
            first, second = int(match[1]), int(match[2])
            if (first > 12) != (second > 12):
                shown.add(first > 12)
    return shown.pop() if len(shown) == 1 else None


def iso_date(value: object, day_first: bool | None = None) -> str | None:
    """None if the value is no date."""
    text = _plain(str(value))
    if re.fullmatch(r"[12]\d{3}(-(0[1-9]|1[0-2]))?", text):
        return text
    try:
        moment = _moment(text, day_first)
    except ValueError:
        return None
    is_a_day = moment.time() == time() and moment.tzinfo is None
    return moment.date().isoformat() if is_a_day else moment.isoformat()


def stated_date(value: object) -> str | None:
    """A date from a file's own properties, which is left out if it is unclear."""
    with suppress(AmbiguousDateError):
        return iso_date(value)
    return None


def _plain(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text[:100]).lower().split())


def _moment(text: str, day_first: bool | None) -> datetime:
    if re.fullmatch(r"[2-7]\d{4}(\.\d+)?", text):  # A spreadsheet's count of days.
        return datetime(1899, 12, 30) + timedelta(seconds=round(float(text) * 86_400))
    if unix := re.fullmatch(r"(\d{9,10})(\d{3}){0,3}(\.\d+)?", text):
        return datetime.fromtimestamp(int(unix[1]), UTC)
    with suppress(ValueError):
        return datetime.fromisoformat(text.upper())
    return datetime.combine(_day(text, day_first), _clock(text))


def _clock(text: str) -> time:
    if not (match := _CLOCK.search(text)):
        return time()
    hour = int(match["hour"])
    if half := match["before"] or match["after"]:
        hour = hour % 12 + 12 * half.startswith(("p", "午後"))
    zone = _zone(text, match.end())
    return time(hour, int(match["minute"]), int(match["second"] or 0), tzinfo=zone)


def _zone(text: str, start: int) -> timezone | None:
    if offset := _OFFSET.match(text, start):
        ahead = timedelta(hours=int(offset["hours"]), minutes=int(offset["minutes"] or 0))
        if ahead <= timedelta(hours=14):
            return timezone(ahead if offset["sign"] == "+" else -ahead)
    name = re.match(r" ?\(?([a-z]+)", text[start:])
    return timezone(timedelta(hours=_ZONES[name[1]])) if name and name[1] in _ZONES else None


def _day(text: str, day_first: bool | None) -> date:
    for form in _PLAIN_FORMS:
        if match := re.search(form, text):
            month = match["month"]
            number = _MONTHS.index(month) + 1 if month in _MONTHS else int(month)
            return date(_year(match), number, int(match["day"]))
    if not (match := _EITHER_ORDER.match(text)):
        raise ValueError(text)
    first, second = int(match[1]), int(match[2])
    if first > 12 or second > 12 or first == second:
        day_first = first > 12
    if day_first is None:
        raise AmbiguousDateError(
            f"the date {match[0]} could have its day or its month first. Write dates as YYYY-MM-DD."
        )
    return date(_year(match), *((second, first) if day_first else (first, second)))


def _year(match: re.Match[str]) -> int:
    year = int(match["year"].replace("元", "1"))
    if era := match.groupdict().get("era"):
        return _ERAS[era] + year
    return year if year >= 100 else year + (2000 if year < 69 else 1900)
