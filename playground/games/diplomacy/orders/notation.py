"""Reading orders, in standard notation or in Francqueville's."""

from __future__ import annotations

import difflib
import functools
import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from playground.games.diplomacy.maps.map import Map
from playground.games.diplomacy.maps.pieces import region_of
from playground.games.diplomacy.orders import words
from playground.games.diplomacy.orders.order import Order
from playground.games.diplomacy.orders.printed import plain_lines

_COASTS = ("NC", "SC", "EC", "WC")
_STOPS = {*words.KINDS, *words.ACTIONS, *_COASTS, "VIA", "BY", ""}  # What may follow a name.
_LONGEST_NAME = 6  # In words.
_STANDARD = re.compile(
    r"([AF]) (\S+) (?:H|- (\S+)( VIA)?|([SC]) ([AF]) (\w+)(?:/\w+)?(?: - (\S+))?)", re.ASCII
)


class Line(NamedTuple):
    """An order in a text. If it has a `fault`, `order` is only the nearest reading, if any."""

    number: int
    text: str
    power: str | None  # From the heading above it.
    order: Order | None
    fault: str = ""

    def complaint(self) -> str:
        nearest = f" The nearest reading is {self.order}." if self.order else ""
        return f"{self}: {self.fault}.{nearest}"

    def __str__(self) -> str:
        return f'Line {self.number}, "{self.text:.80}"'


def tokens(text: str) -> list[str]:
    """Split a text into plain capital words and dashes.

    >>> tokens("2F. Suède — St.P (côte sud)")
    ['2', 'F', 'SUEDE', '-', 'ST', 'P', 'SC']
    """
    text = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    text = re.sub("[-\u2010-\u2015\u2212\u2192\u21d2>=]+", " - ", text.upper())
    text = re.sub(r"[/(]\s*([NSEW])\b", r" \1C", text)
    text = " ".join(re.findall(r"\d+|[^\W\d_][^\W_]*|-", text))
    return re.sub(rf"\b({'|'.join(words.COASTS)})\b", lambda m: words.COASTS[m[1]], text).split()


def _key(name: list[str]) -> str:
    return " ".join(word for word in name if word != "-")


class Notation:
    """Reads what is written about one map."""

    def __init__(self, map: Map) -> None:
        self.map = map
        self.places = {*map.names, *(p for places in map.places.values() for p in places)}
        names = {name: code for name, code in words.REGIONS.items() if code in map.names}
        names |= {_key(tokens(name)): code for code, name in map.names.items()}
        names |= {code: code for code in map.names}
        seas = {f"MER {name}": code for name, code in names.items() if map.kinds[code] == "sea"}
        self.regions = seas | names
        self.absent = {
            _key(tokens(name)): f"{name} is on the map only with {parameter}=True"
            for code, parameter in map.absent.items()
            for name in (code, map.board.nodes[code].get("name", code))
        }
        self.powers = {name: power for name, power in words.POWERS.items() if power in map.powers}
        self.powers |= {_key(tokens(power)): power for power in map.powers}

    def power(self, text: str) -> str | None:
        return text if text in self.map.powers else self.powers.get(_key(tokens(text)))

    def lines(self, text: str, power: str | None = None, bare: str = "") -> Iterator[Line]:
        """Read a text with any headings, blank lines and comments. A stack gives a line a unit."""
        for number, line in enumerate(plain_lines(text), 1):
            heading, colon, rest = line.partition(":")
            if named := self.power(heading):
                power, line = named, rest
            elif colon and not rest.strip():
                near = difflib.get_close_matches(_key(tokens(heading)), self.powers, 1)
                hint = f" (the nearest is {self.powers[near[0]].title()})" if near else ""
                yield Line(number, line.strip(), None, None, f"this heading names no power{hint}")
                power, line = None, ""
            for part in re.split("[;,]", line):
                if any(map(str.isalnum, part)):
                    order, count, fault = self.order(part.strip(), bare)
                    yield from [Line(number, part.strip(), power, order, fault)] * count

    def standard(self, text: str) -> Order | None:
        """Read a hold, move, support or convoy quickly, if it is in exact standard notation."""
        if found := _STANDARD.fullmatch(text):
            kind, place, to, via, sign, other, origin, target = found.groups("")
            known = self.places
            if place in known and not sign and (not to or to in known):
                return Order(kind, place, "move" if to else "hold", to, "", "", bool(via))
            if place in known and origin in known and (target in known if target else sign == "S"):
                return Order(kind, place, words.ACTIONS[sign], target, origin, other)
        return None

    def order(self, text: str, bare: str = "") -> tuple[Order | None, int, str]:
        """Read one order: give it, the number of units that it is for, and any fault.

        `bare` is the action to understand when only a unit is written.
        """
        if order := self.standard(text):
            return order, 1, ""
        reading = _Reading(self, tokens(text[:200]))
        try:
            order = reading.order(bare)
        except _Lost:
            order = None
        return (order, 1, reading.faults[0]) if reading.faults else (order, reading.count, "")


@functools.lru_cache(maxsize=32)
def notation_of(map: Map) -> Notation:
    return Notation(map)


class _Lost(Exception):
    """Not even a guess can be made."""


class _Reading:
    """Goes through the words of one order. At a fault, it makes a note and goes on by a guess."""

    def __init__(self, notation: Notation, left: list[str]) -> None:
        self.notation, self.left = notation, left
        self.faults: list[str] = []
        self.count = 1
        self.last = ""  # The last region read.

    @property
    def next(self) -> str:
        return self.left[0] if self.left else ""

    def skip(self, *actions: str) -> str:
        """Pass over any words for these actions, and give the first one's."""
        found = []
        while words.ACTIONS.get(self.next) in actions:
            found.append(words.ACTIONS[self.left.pop(0)])
        return found[0] if found else ""

    def order(self, bare: str) -> Order:
        self.skip("move")  # A bullet.
        action = self.skip("build", "disband")
        self.count, kind, place = self.unit()
        order = Order(kind, place, action or self.action(bare))
        if order.action in ("move", "retreat"):
            order = self.journey(order)
        elif order.action in ("support", "convoy"):
            _, other, origin = self.unit()
            target = self.place() if self.skip("move") else ""
            self.by_sea()
            self.skip("hold")
            if order.action == "convoy" and not target:
                self.faults.append("a convoy must say where the army goes")
                raise _Lost
            order = order._replace(other=other, origin=region_of(origin), target=target)
        if self.left:
            self.faults.append(f'"{" ".join(self.left)}" is left over')
        return order

    def unit(self) -> tuple[int, str, str]:
        for size in (2, 1):  # As in "S French A PAR".
            if _key(self.left[:size]) in self.notation.powers and self.left[size:]:
                del self.left[:size]
        count = int(self.left.pop(0)) if self.next.isdecimal() else 1
        if not 0 < count < 100:
            self.faults.append(f"an order cannot be for {count} units")
        kind = words.KINDS[self.left.pop(0)] if self.next in words.KINDS else ""
        return count, kind, self.place()

    def action(self, bare: str) -> str:
        if self.next == "-" and self.left[1:] and words.ACTIONS.get(self.left[1]) != "convoy":
            self.left[:1] = [] if self.left[1] in words.ACTIONS else ["-"]  # As in "A PAR - holds".
        if self.next in words.ACTIONS:
            return words.ACTIONS[self.left.pop(0)]
        if not self.left:
            if not bare:
                self.faults.append("it does not say what the unit does")
            return bare or "hold"
        self.faults.append(f'"{self.next}" is not an order')
        if near := difflib.get_close_matches(self.next, words.ACTIONS, 1, 0.7):
            del self.left[0]
            return words.ACTIONS[near[0]]
        return "move" if self.exact(whole=False) else "hold"

    def journey(self, order: Order) -> Order:
        """Read a destination, after any `C` or seas that stand for the fleets on the way."""
        by_sea = False
        while True:
            self.skip("move")
            if self.skip("convoy"):
                by_sea = True
                continue
            target = self.place()
            if self.next != "-" or self.notation.map.kinds.get(target) != "sea":
                return order._replace(target=target, by_sea=self.by_sea() or by_sea)
            by_sea = True

    def by_sea(self) -> bool:
        marked = self.next in ("VIA", "BY")
        del self.left[:marked]
        if marked and self.next == "SEA":
            del self.left[0]
        return bool(self.skip("convoy")) or marked

    def place(self) -> str:
        size = self.exact(whole=True)
        if size:
            region = self.notation.regions[_key(self.left[:size])]
        else:
            size = next(n for n, word in enumerate([*self.left, ""]) if word in _STOPS)
            region, size = self.inexact(size)
        del self.left[:size]
        self.last = region
        if self.next == "-" and self.left[1:2] and self.left[1] in _COASTS:
            del self.left[0]
        return f"{region}/{self.left.pop(0)}" if self.next in _COASTS else region

    def exact(self, whole: bool) -> int:
        """Count the words of the longest name that comes next; if `whole`, with no stray after."""
        ahead = [*self.left[: _LONGEST_NAME + 1], ""]
        for size in range(min(len(self.left), _LONGEST_NAME), 0, -1):
            named = _key(ahead[:size]) in self.notation.regions and ahead[size - 1] != "-"
            if named and (not whole or ahead[size] in _STOPS):
                return size
        return 0

    def inexact(self, size: int) -> tuple[str, int]:
        """Find the region for a name that is cut short or misspelt, and its number of words."""
        regions, map = self.notation.regions, self.notation.map
        written = _key(self.left[:size])
        if not written or written in self.notation.absent:
            self.faults.append(self.notation.absent.get(written, "a region is missing"))
            raise _Lost
        start = re.compile(r"\w* ".join(self.left[:size]))
        inside = f" {written} "  # "Atlantic" begins one sea's name, but is in another's too.
        fits = (name for name in regions if start.match(name) or inside in f" {name} ")
        found = sorted({regions[name] for name in fits})
        if len(found) == 1 and len(written) > 2:
            return found[0], size
        if len(found) > 1:
            self.faults.append(f'"{written}" could be {" or ".join(map.names[c] for c in found)}')
        elif first := self.exact(whole=False):
            return regions[_key(self.left[:first])], first
        else:
            self.faults.append(f'there is no region "{written}"')
            found = found or [regions[n] for n in difflib.get_close_matches(written, regions, 3)]
        if not found:
            raise _Lost
        near = map.touching.get(self.last, ())
        return min(found, key=lambda code: code not in near), size
