"""What stands on a map: units and arsenals, as plain values.

A *region* is a code such as `STP`. A *place* is a region, or one coast of a split one: `STP/NC`.
"""

from typing import NamedTuple, Self

KINDS = {"A": "army", "F": "fleet"}


def region_of(place: str) -> str:
    return place.partition("/")[0]


class Unit(NamedTuple):
    """An army (`A`) or a fleet (`F`). A stack is several units in one region."""

    power: str
    kind: str
    place: str
    region: str

    @classmethod
    def at(cls, power: str, kind: str, place: str) -> Self:
        return cls(power, kind, place, region_of(place))

    def __str__(self) -> str:
        return f"{self.kind} {self.place}"


class Arsenal(NamedTuple):
    """Who owns an arsenal, and its type: `A`, `F`, or nothing where arsenals have no type."""

    power: str
    kind: str
