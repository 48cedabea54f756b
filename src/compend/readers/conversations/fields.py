"""The objects in a decoded JSON value, any part of which may be missing."""

from typing import Any

Fields = dict[str, Any]
_SAMPLE_ITEMS = 50


def objects(value: object) -> list[Fields]:
    """The objects in a list, which may be missing or hold nulls."""
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def first_objects(value: object) -> list[Fields]:
    return objects(value[:_SAMPLE_ITEMS]) if isinstance(value, list) else []


def lists_objects_with(value: object, *keys: str) -> bool:
    """Whether a value is a list of objects that have these keys, though some may lack one."""
    items = first_objects(value)
    return any(all(key in item for key in keys) for item in items) and all(
        2 * sum(key in item for item in items) >= len(items) for key in keys
    )
