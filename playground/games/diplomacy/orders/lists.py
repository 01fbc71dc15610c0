"""Units, arsenals and orders as people write them: lists of text, by power."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping

import playground as pg
from playground.games.diplomacy.maps.pieces import Arsenal, Unit, region_of
from playground.games.diplomacy.orders.notation import Notation, notation_of
from playground.games.diplomacy.orders.order import Order
from playground.games.diplomacy.orders.position import Position, Terms

Lists = Mapping[str, Iterable[str] | str]


def by_power(pairs: Iterable[tuple[str, object]]) -> dict[str, list[str]]:
    """Write things as sorted lists. A power with none is left out."""
    lists: dict[str, list[str]] = {}
    for power, text in sorted((power, str(thing)) for power, thing in pairs):
        lists.setdefault(power, []).append(text)
    return lists


def write_units(units: Iterable[Unit]) -> dict[str, list[str]]:
    return by_power((unit.power, f"{unit.kind} {unit.place}") for unit in units)


def write_arsenals(arsenals: Mapping[str, Arsenal]) -> dict[str, list[str]]:
    return by_power((a.power, f"{a.kind} {region}".strip()) for region, a in arsenals.items())


def read_units(terms: Terms, lists: Lists) -> Position:
    notation, moves, units = notation_of(terms.map), terms.map.moves, []
    for power, texts in _entries(notation, lists, "units"):
        for kind, place in _pieces(notation, texts, "unit"):
            region = region_of(place)
            place = place if kind and place in moves[kind] else region
            if not kind or place not in moves[kind]:
                fit = (f"{k} {p}" for k in moves for p in moves[k] if region_of(p) == region)
                raise pg.ParameterError(f"A unit in {region} must be {' or '.join(fit)}.")
            units.append(Unit(power, kind, place, region))
    position = Position(terms, units)
    if len(position.at) < len(units):
        for region, here in position.at.items():
            if (a := here[0].power) != (b := here[-1].power):
                raise pg.ParameterError(f"{a} and {b} cannot both have a unit in {region}.")
            if len(here) > 1 and not terms.stacking:
                raise pg.ParameterError(
                    f"{region} holds {len(here)} units: these rules allow no stack."
                )
    return position


def read_arsenals(terms: Terms, lists: Lists) -> dict[str, Arsenal]:
    """Read "A PAR", "F KIE" or "PAR". A home with no type written has that of its first unit."""
    map, notation = terms.map, notation_of(terms.map)
    first = {unit.region: unit.kind for unit in map.start}
    arsenals: dict[str, Arsenal] = {}
    for power, texts in _entries(notation, lists, "arsenals"):
        for kind, place in _pieces(notation, texts, "arsenal"):
            region = region_of(place)
            kind = kind or first.get(region, "")
            if region not in map.arsenals:
                raise pg.ParameterError(f"{map.name(region)} is not an arsenal.")
            if region in arsenals:
                raise pg.ParameterError(f"The arsenal of {map.names[region]} is listed twice.")
            if terms.typed_arsenals and not kind:
                raise pg.ParameterError(f'Arsenals are typed: write "A {region}" or "F {region}".')
            arsenals[region] = Arsenal(power, kind if terms.typed_arsenals else "")
    return arsenals


def read_orders(
    terms: Terms, lists: Lists | str, owner: Callable[[str], str | None]
) -> tuple[dict[str, list[Order]], list[str]]:
    """Give the orders that can be read, and a remark on each line that cannot.

    In a single text, an order under no heading goes to the `owner` of its region.
    """
    notation = notation_of(terms.map)
    orders: dict[str, list[Order]] = {}
    remarks = []
    entries = [("", [lists])] if isinstance(lists, str) else _entries(notation, lists, "orders")
    for power, texts in entries:
        quick = [order for text in texts if (order := notation.standard(text))]
        if power and len(quick) == len(texts):
            orders.setdefault(power, []).extend(quick)
            continue
        for line in notation.lines("\n".join(texts), power):
            if line.fault or not line.order:
                heading = f"{power.title()}: " if power else ""
                remarks.append(heading + line.complaint())
            elif whose := line.power or owner(region_of(line.order.place)):
                orders.setdefault(whose, []).append(line.order)
            else:
                remarks.append(f"{line}: there is no unit there to order.")
    return orders, remarks


def _entries(notation: Notation, lists: Lists, what: str) -> Iterator[tuple[str, list[str]]]:
    if not isinstance(lists, Mapping):
        raise pg.ParameterError(f"{what} must map each power to a list, not be {lists!r:.60}.")
    for name, value in lists.items():
        if not (power := notation.power(str(name))):
            powers = ", ".join(notation.map.powers)
            raise pg.ParameterError(f"There is no power {name!r}. Choose among: {powers}.")
        texts = (
            list(value) if isinstance(value, Iterable) and not isinstance(value, str) else [value]
        )
        if not all(isinstance(text, str) for text in texts):
            raise pg.ParameterError(f"The {what} of {power} must be text, not {value!r:.60}.")
        yield power, texts


def _pieces(notation: Notation, texts: list[str], what: str) -> Iterator[tuple[str, str]]:
    """Read the kind, if any, and the place of each unit or arsenal."""
    for text in texts:
        kind, _, place = text.rpartition(" ")
        if kind in ("", "A", "F") and place in notation.places:
            yield kind, place
            continue
        for line in notation.lines(text, bare="stand"):
            if not line.order or line.fault or line.order.action != "stand":
                fault = line.fault or "it is an order"
                near = f" Did you mean {line.order.place}?" if line.order and line.fault else ""
                raise pg.ParameterError(f'Cannot read the {what} "{line.text:.80}": {fault}.{near}')
            yield line.order.kind, line.order.place
