"""Where Japanese and Chinese sentences may end."""

import re

from compend.text.characters import HAN, KANA

_STOP = re.compile(
    r"(?=[。｡！？．!?.♪☆★])"
    r"(?:[。｡]|[！？]++(?![とっ]|など|の[^ちど])|．(?![0-9０-９A-Za-zＡ-Ｚａ-ｚ])(?<![0-9０-９Ａ-Ｚ]．)"
    rf"|(?<=[{KANA}{HAN}）」])(?:[!?]++(?![とっ])|\.(?![0-9A-Za-z.]))|(?<=[ぁ-ゖ])[♪☆★](?![0-9０-９])"
    rf"|(?<=[a-z]{{4}})\.(?=[ァ-ヺ{HAN}]))"
    r"[。！？!?♪☆★]*(?P<closers>[」』）)”]*)"
)
# After a closing mark, a particle or a comma carries the sentence on: 「…。」と話した。
_CARRIES_ON = re.compile(r"\s*(?:[、，,。．（(―─…]|[とがをはもにでのやっ]|など|等)")


def stops(text: str) -> list[int]:
    """The offsets just past each stop, and its closing marks, that ends a sentence."""
    return [
        stop.end()
        for stop in _STOP.finditer(text)
        if not (stop["closers"] and _CARRIES_ON.match(text, stop.end()))
    ]
