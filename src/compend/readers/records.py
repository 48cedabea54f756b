"""The record form: one summarizing job as a JSON object."""

from dataclasses import replace
from typing import Any

from compend.document import Document, Record, Turn, with_unique_ids
from compend.errors import InputError
from compend.readers.dates import stated_date
from compend.readers.ratings import rating_of
from compend.readers.source import check_unicode
from compend.readers.tables.cells import cell_text
from compend.summary import LABELS

_KINDS = {
    dict: "an object",
    list: "an array",
    str: "a string",
    int: "a number",
    float: "a number",
    bool: "true or false",
    type(None): "null",
}


def is_record(value: object) -> bool:
    return isinstance(value, dict) and ("documents" in value or "turns" in value)


def record_from_json(value: object, default_id: str) -> Record:
    """Check one decoded record. Its texts are kept exactly, and unknown keys are ignored."""
    fields = _checked(value, dict, "a record")
    record = Record(
        _label(fields.get("id"), "id") or default_id,
        _documents(fields),
        lang=_optional_string(fields.get("lang"), "lang"),
        domain=_label(fields.get("domain"), "domain"),
        query=_optional_string(fields.get("query"), "query"),
        labels=_labelled_turns(fields.get("labels")),
    )
    try:
        references = [_string(*each) for each in _items(fields.get("references"), "references")]
        extracts = [_indices(*each) for each in _items(fields.get("extracts"), "extracts")]
    except InputError as error:  # which matters only to those who use them
        return replace(record, reference_error=str(error))
    return replace(record, references=references, extracts=extracts)


def id_of(value: object, default_id: str) -> str:
    """The id to report a bad record under: its own, where that much of it is sound."""
    try:
        return _label(_checked(value, dict, "a record").get("id"), "id") or default_id
    except InputError:
        return default_id


def _documents(fields: dict[str, Any]) -> list[Document]:
    listed = _items(fields.get("documents"), "documents")
    beside = next((key for key in ("text", "turns") if fields.get(key)), None)
    if listed and beside:
        raise InputError(f"documents and {beside} are both given. Keep one of them.")
    if fields.get("documents") is not None and not beside:
        documents = [_document(_checked(item, dict, path), f"{path}.") for item, path in listed]
        return with_unique_ids(documents)
    if "text" in fields or "turns" in fields:
        return [_document({**fields, "id": "0"}, "")]
    raise InputError(
        f'a record needs "documents" or "text", and this one has the keys {list(fields)}.'
    )


def _document(fields: dict[str, Any], path: str) -> Document:
    turns = [_turn(*each) for each in _items(fields.get("turns"), f"{path}turns")]
    if turns and fields.get("text"):
        raise InputError(f"{path}text and {path}turns are both given. Keep one of them.")
    is_spoken = fields.get("turns") is not None and not fields.get("text")
    return Document(
        "" if is_spoken else _string(fields.get("text"), f"{path}text"),
        id=_label(fields.get("id"), f"{path}id") or None,
        title=_label(fields.get("title"), f"{path}title"),
        date=_date(fields.get("date"), f"{path}date"),
        rating=_rating(fields.get("rating"), f"{path}rating"),
        turns=turns or (),
    )


def _turn(value: object, path: str) -> Turn:
    fields = _checked(value, dict, path)
    return Turn(
        _string(fields.get("text"), f"{path}.text"),
        _label(fields.get("speaker"), f"{path}.speaker"),
    )


def _checked(value: object, kind: type, path: str) -> Any:
    if not isinstance(value, kind):
        found = _KINDS.get(type(value), type(value).__name__)
        raise InputError(f"{path} must be {_KINDS[kind]}, not {found}.")
    return value


def _items(value: object, path: str) -> list[tuple[Any, str]]:
    """Each item of an array, which may be missing, with its own path."""
    items = [] if value is None else _checked(value, list, path)
    return [(item, f"{path}[{index}]") for index, item in enumerate(items)]


def _string(value: object, path: str) -> str:
    return check_unicode(_checked(value, str, path), path)


def _optional_string(value: object, path: str) -> str | None:
    return None if value != "" and _is_missing(value) else _string(value, path)


def _label(value: object, path: str) -> str | None:
    """Ids and speakers are often numbered, and pandas writes 7.0 in a column that has a gap."""
    if type(value) in (int, float):
        return cell_text(value) or None
    return _optional_string(value, path)


def _is_missing(value: object) -> bool:
    # pandas writes a missing value as NaN, which is not equal to itself.
    return value in (None, "") or value != value


def _date(value: object, path: str) -> str | None:
    if _is_missing(value):
        return None
    date = None if isinstance(value, list | dict) else stated_date(value)
    if date is None:
        raise InputError(f"{path} must be a clear date, such as 2024-05-01, not {value!r:.80}.")
    return date


def _rating(value: object, path: str) -> float | None:
    if _is_missing(value):
        return None
    rating = rating_of(value) if type(value) in (str, int, float) else None
    if rating is None:
        raise InputError(f"{path} must be a number below 1,000, not {value!r:.80}.")
    return rating


def _labelled_turns(value: object) -> dict[str, list[int]]:
    """Exports use this key for tags and topics too, which are ignored as unknown keys are."""
    listed = value.items() if isinstance(value, dict) else ()
    return {
        name: turns
        for name, turns in listed
        if name in LABELS and isinstance(turns, list) and all(type(each) is int for each in turns)
    }


def _indices(value: object, path: str) -> list[int]:
    indices = [index for index, _ in _items(value, path)]
    if not all(type(index) is int and index >= 0 for index in indices):
        raise InputError(f"{path} must hold the indices of turns: whole numbers from 0.")
    return indices
