"""Ratings as people write them: 4, 4,5, 4/5, "4.0 out of 5 stars", ★★★★☆, 星4つ."""

import re
import unicodedata

_NUMBER = re.compile(r"[★☆星]? ?([-+]?\d{1,3}(?:[.,]\d+)?)(?![-\d.,])")


def rating_of(value: object) -> float | None:
    """None if the value is no rating."""
    text = unicodedata.normalize("NFKC", str(value)[:50]).strip()
    if match := _NUMBER.match(text):
        return float(match[1].replace(",", "."))
    return float(text.count("★") + text.count("⭐")) or None
