"""The picture's colours, and how each power is told from the others."""

import colorsys
from collections.abc import Sequence
from typing import NamedTuple

from playground.drawing import text_on
from playground.games.diplomacy.maps.map import Map

SEA, LAND, DARK, WHITE = "#527f96", "#f6eed8", "#26221c", "#ffffff"
FRAME, CHALK, DIM = "#22333d", "#f7f1e1", "#a7bac4"
ALARM, BUILT, VOID = "#c4121f", "#17703a", "#b4b1aa"
GOLD, MARKED, UNPLAYED = "#ffd23f", "#8a4b00", "#cbbf9f"


class Livery(NamedTuple):
    """A power's colour, with letters so that colour is never the only sign."""

    colour: str
    initial: str
    letters: str

    @property
    def ink(self) -> str:
        return text_on(self.colour)

    def wash(self, lightness: float) -> str:
        """Give the same hue, as pale as is asked whatever the colour's own depth."""
        hue, _, saturation = colorsys.rgb_to_hls(*(n / 255 for n in bytes.fromhex(self.colour[1:])))
        pale = colorsys.hls_to_rgb(hue, lightness, min(saturation, 0.5))
        return mix("#" + bytes(round(255 * n) for n in pale).hex(), self.colour, 0.15)


def liveries_of(map: Map, neutral: Sequence[str] = ()) -> dict[str, Livery]:
    """Dress the powers. Those that share an initial are numbered by seat."""
    liveries = {}
    for seat, power in enumerate(map.powers, 1):
        colour = UNPLAYED if power in neutral else map.colours[power]
        alone = sum(other[0] == power[0] for other in map.powers) == 1
        signs = (power[0], power[:2].title()) if alone else (str(seat), f"{power[0]}{seat}")
        liveries[power] = Livery(colour, *signs)
    return liveries


def mix(ground: str, colour: str, share: float) -> str:
    """Lay a share of one #rrggbb colour over another.

    >>> mix("#000000", "#ff8000", 0.5)
    '#804000'
    """
    pairs = zip(bytes.fromhex(ground[1:]), bytes.fromhex(colour[1:]), strict=True)
    return "#" + bytes(round(a + share * (b - a)) for a, b in pairs).hex()
