"""Bytes into text: in the charset that is declared, or else in the one that chardet finds."""

import codecs
from contextlib import suppress

from compend.errors import InputError

BYTE_ORDER_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)
# Error handlers. Each reads what the WHATWG's tables have and Python's lack, and treats any other
# bad byte as "strict" or "surrogateescape" does.
STRICT = "compend-strict"
ESCAPING = "compend-surrogateescape"

# chardet gives "It costs £5." 0.03, and most text in an encoding that it does not know under 0.01.
_LEAST_CONFIDENCE = 0.02
_UNTOLD = "is in an encoding that cannot be told, or in a mix of two. Name it with --encoding."
# Where the codec that webencodings gives reads less than the WHATWG's decoder does.
_WIDER = {"gbk": "gb18030", "iso2022_jp": "iso2022_jp_ext"}
_NOT_CHARSETS = ("idna", "punycode", "raw-unicode-escape", "unicode-escape")


class UndetectedError(InputError):
    """Bytes that are not text, or that show too little of their encoding."""


class MediaError(UndetectedError):
    """A picture, a sound or a video."""


def decode(data: bytes, label: str | None = None) -> str:
    codec, is_sure = codec_for(data, label)
    if not is_sure:
        raise UndetectedError(_UNTOLD)
    # Unlike bytes.decode, this bears a last character that was cut in half, as by `head -c`.
    return codecs.getincrementaldecoder(codec)(STRICT).decode(data).removeprefix("\ufeff")


def codec_for(data: bytes, label: str | None) -> tuple[str, bool]:
    """The codec, and whether it is sure enough to read a whole text with.

    A byte order mark, which chardet reads, outranks a label. An unknown label is ignored.
    """
    if label and not data.startswith(BYTE_ORDER_MARKS) and (codec := codec_named(label)):
        return codec, True
    import chardet

    found = chardet.detect(
        data,
        encoding_era=chardet.EncodingEra.MODERN_WEB | chardet.EncodingEra.LEGACY_ISO,
        max_bytes=max(1, len(data)),
        prefer_superset=True,
        compat_names=False,
        no_match_encoding=None,
    )
    if not found["confidence"]:
        raise UndetectedError(_UNTOLD)
    if found["encoding"] is None:
        is_media = str(found["mime_type"]).startswith(("image/", "audio/", "video/"))
        raise (MediaError if is_media else UndetectedError)(
            f"looks like binary data ({found['mime_type']}). Save it as text, PDF, Word (.docx) "
            "or a table; if it is text, name its encoding, as with --encoding utf-8."
        )
    return found["encoding"], found["confidence"] >= _LEAST_CONFIDENCE


def codec_named(label: str) -> str | None:
    """Python's codec for one of the WHATWG's labels or, failing that, of Python's own names."""
    import webencodings

    # Of the names that Python knows, some are not for text, such as "base64".
    with suppress(LookupError, ValueError):
        web = webencodings.lookup(label)
        # "Replacement" is how browsers refuse a charset, such as ISO-2022-KR.
        name = label if web is None or web.name == "replacement" else web.codec_info.name
        "".encode(name)
        name = codecs.lookup(name).name
        return None if name in _NOT_CHARSETS else _WIDER.get(name, name)
    return None


def _as_on_the_web(error: UnicodeError) -> tuple[str, int]:
    if isinstance(error, UnicodeDecodeError):
        pair = error.object[error.start : error.start + 2]
        if error.encoding == "charmap" and 0x80 <= pair[0] < 0xA0:
            return chr(pair[0]), error.start + 1
        if error.encoding == "gb18030" and pair[0] == 0x80:
            return "€", error.start + 1
        first = {"iso2022_jp_ext": 0x21, "euc_jp": 0xA1}.get(error.encoding)
        if first and len(pair) == 2 and all(0 <= byte - first < 94 for byte in pair):
            with suppress(UnicodeDecodeError):
                return _windows_jis(pair[0] - first, pair[1] - first), error.start + 2
    raise error


def _windows_jis(row: int, cell: int) -> str:
    """NEC's and IBM's additions to JIS X 0208, such as ① and 髙, which only cp932 has in Python."""
    lead, trail = divmod(94 * row + cell, 188)
    shifted = lead + (0x81 if lead < 0x1F else 0xC1), trail + (0x40 if trail < 0x3F else 0x41)
    return bytes(shifted).decode("cp932")


def _escaping(error: UnicodeError) -> tuple[str | bytes, int]:
    try:
        return _as_on_the_web(error)
    except UnicodeDecodeError as unread:
        return codecs.lookup_error("surrogateescape")(unread)


codecs.register_error(STRICT, _as_on_the_web)
codecs.register_error(ESCAPING, _escaping)
