"""What reviews of anything are often about. The shipped weights depend on the order."""

from enum import IntEnum, auto
from typing import NamedTuple

import numpy as np


class Role(IntEnum):
    VERDICT = 0  # on the whole, with no reason given
    EMPTY = auto()  # "Please fix this"
    SUBJECT = auto()  # a point by itself, whichever part it is said of
    QUALITY = auto()  # a different point for each thing that has it: a small room, a small pool
    MERIT = auto()  # all that it is to be good, for such a thing: tasty soup is good soup
    SERIOUS = auto()


class Facet(NamedTuple):
    role: Role
    label: str  # in the training sentences
    en: str
    ja: str

    def name_in(self, lang: str) -> str:
        return self.ja if lang == "ja" else self.en


def _listed(role: Role, listing: str) -> list[Facet]:
    """Each is its label, its English name if that is another, and its Japanese name."""
    entries = (each.strip().split("/") for each in listing.split(","))
    return [Facet(role, names[0], names[-2], names[-1]) for names in entries]


FACETS = (
    *_listed(Role.VERDICT, "overall/総合評価"),
    *_listed(Role.EMPTY, "empty/なし"),
    *_listed(
        Role.SUBJECT,
        """crashes/落ちる・起動しない, freezes/フリーズ, bugs/不具合・エラー, update/アップデート,
        login/ログイン, sync/同期, lost data/データの消失, ads/広告, notifications/通知,
        privacy/プライバシー, subscription/課金, connection/接続, battery/バッテリー, charging/充電,
        overheating/発熱, sound/音声, picture/画質, accuracy/精度, setup/設定・組み立て,
        instructions/説明書, support/サポート, refunds/返品・返金, delivery/配送, packaging/梱包,
        description/as described/説明との一致, ingredients/原材料, contamination/異物・虫,
        location/立地, atmosphere/雰囲気""",
    ),
    *_listed(
        Role.QUALITY,
        """price/値段, speed/速さ, ease/ease of use/使いやすさ, durability/耐久性,
        small/small size/小ささ, large/large size/大きさ, fit/サイズ, weight/重さ, look/見た目,
        comfort/快適さ, noise/音, cleanliness/清潔さ, smell/匂い, leaks/漏れ, temperature/温度,
        age/condition/新しさ・古さ, selection/品数, sweetness/甘さ, saltiness/塩気, texture/食感,
        freshness/鮮度, portion/量""",
    ),
    *_listed(Role.MERIT, "working/whether it works/動作, taste/味, staff/接客"),
    *_listed(
        Role.SERIOUS,
        "fire/fire or smoke/発火・発煙, injury/けが, illness/体調不良, wrong charge/誤請求",
    ),
)
LIKELY = 0.0  # log odds, above which a clause has a facet
NO_FACET = len(FACETS)
NUMBERS = {facet.label: number for number, facet in enumerate(FACETS)}
OVERALL, EMPTY, WORKING, UPDATE, BUGS, PRICE = (
    NUMBERS[label] for label in ("overall", "empty", "working", "update", "bugs", "price")
)
# To praise one of these is to say that it is absent.
FAULTS = {
    NUMBERS[label]
    for label in "crashes,freezes,bugs,lost data,overheating,contamination".split(",")
}
# The lexicons' topics that are a facet, though they do not have its name.
_ALIASES = {
    "internet": "connection",
    "performance": "working",
    "size": "fit",
    "use": "ease",
    "instruction": "instructions",
    "crash": "crashes",
    "ad": "ads",
    "leak": "leaks",
    "掃除": "cleanliness",
    "デザイン": "look",
    "音質": "sound",
    "香り": "smell",
    "コスパ": "price",
}
_NAMED = [facet for facet in FACETS if Role.EMPTY < facet.role < Role.SERIOUS]
BY_TOPIC = {
    **{name: NUMBERS[facet.label] for facet in _NAMED for name in facet[1:]},
    **{topic: NUMBERS[label] for topic, label in _ALIASES.items()},
}
ROLES = np.array([*(facet.role for facet in FACETS), -1])  # with a place for NO_FACET
IS_SERIOUS = ROLES[:-1] == Role.SERIOUS


def role_of(facet: int) -> int:
    """As `ROLES`, which is slow to ask of one."""
    return FACETS[facet].role if facet < NO_FACET else -1
