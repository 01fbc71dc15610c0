"""The same orders under two rule sets."""

from __future__ import annotations

from collections.abc import Sequence

import playground as pg
from playground.games.diplomacy.adjudication.results import Explanation, resolve_moves
from playground.games.diplomacy.orders.lists import Lists
from playground.games.diplomacy.orders.order import Ruling
from playground.games.diplomacy.parameters import Parameters


class SideBySide:
    """Two maps and two columns of explanations, with the differences marked.

    `results` has what `resolve_moves` gives under each rule set.
    """

    def __init__(
        self, rules: Sequence[Parameters], units: Lists, orders: Lists | str, arsenals: Lists | None
    ) -> None:
        self.results = [resolve_moves(each, units, orders, arsenals) for each in rules]
        self.labels = [_label(each) for each in rules]
        first, second = (result.phase.rulings for result in self.results)
        self._differs = [
            self._fate(0, a) != self._fate(1, b) for a, b in zip(first, second, strict=True)
        ]
        self._told = list(zip(*(result.tell() for result in self.results), strict=True))
        pairs = zip(first, second, self._differs, strict=True)
        self._marked = sorted({_end(r) for *both, differs in pairs if differs for r in both})

    def _fate(self, side: int, ruling: Ruling) -> tuple[object, ...]:
        refuges = self.results[side].phase.refuges(ruling.unit) if ruling.dislodged else None
        return ruling.success, bool(ruling.void), refuges

    @property
    def differences(self) -> list[tuple[Explanation, ...]]:
        """Both explanations of each order that turns out differently."""
        return [told for told, differs in zip(self._told, self._differs, strict=True) if differs]

    def __repr__(self) -> str:
        lines = [f"{len(self.differences)} of {len(self._told)} orders turn out differently."]
        for told in self.differences:
            lines += [f"{label}: {e}" for label, e in zip(self.labels, told, strict=True)]
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        from playground.games.diplomacy.adjudication.templates import render

        sides = list(zip(self.labels, self.results, strict=True))
        remarks = [
            f"{label}: {note}"
            for label, result in sides
            for note in (
                *result.remarks,
                *(f"{s.order} is void, since {s.void}." for s in result.phase.strays),
            )
        ]
        return render(
            "comparison",
            pictures=[result.picture(label, self._marked)._repr_html_() for label, result in sides],
            remarks=remarks,
            summary=repr(self).splitlines()[0],
            labels=self.labels,
            rows=zip(self._told, self._differs, strict=True),
            colours=self.results[0].phase.map.colours,
        )


def side_by_side(
    first: Parameters | type[Parameters],
    second: Parameters | type[Parameters],
    units: Lists,
    orders: Lists | str,
    arsenals: Lists | None = None,
) -> SideBySide:
    """Judge the same orders under two rule sets.

    >>> from playground.games import Diplomacy
    >>> units = {"RUSSIA": ["A PRU", "A SIL"], "GERMANY": ["A BER"]}
    >>> both = side_by_side(Diplomacy, Diplomacy.preset("classic"), units, "Pru-Ber, Sil-Ber")
    >>> [result.dislodged for result in both.results]
    [{'GERMANY': ['A BER']}, {}]
    """
    rules = [each() if isinstance(each, type) else each for each in (first, second)]
    return SideBySide(rules, units, orders, arsenals)


def _end(ruling: Ruling) -> str:
    return ruling.to if ruling.action == "move" and ruling.success else ruling.unit.region


def _label(rules: Parameters) -> str:
    """Name a rule set by the nearest preset, and what differs from it."""
    names = [name for name in dir(Parameters) if isinstance(getattr(Parameters, name), pg.Param)]
    labels: list[list[str]] = []
    for preset in Parameters.presets:
        base = Parameters.preset(preset)
        changed = [name for name in names if getattr(rules, name) != getattr(base, name)]
        labels.append([preset, *(f"{name}={getattr(rules, name)}" for name in changed)])
    nearest = min(labels, key=len)
    return ", ".join(nearest)
