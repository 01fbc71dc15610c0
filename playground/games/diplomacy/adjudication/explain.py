"""Why each order turned out as it did, in words, with the strengths involved."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable
from typing import Generic, NamedTuple, TypeVar

from playground.games.diplomacy.adjudication.classic import Classic
from playground.games.diplomacy.adjudication.combat import Combat
from playground.games.diplomacy.adjudication.francqueville import Francqueville
from playground.games.diplomacy.orders.order import Ruling, in_full

C = TypeVar("C", bound=Combat)


class Account(NamedTuple):
    """A ruling as a sentence, which is worded only if it is read."""

    combat: Combat
    ruling: Ruling

    def __deepcopy__(self, memo: object) -> Account:
        return self

    def __str__(self) -> str:
        return f"{in_full(self.ruling.order)} {explain(self.combat, self.ruling)}"


def explain(combat: Combat, ruling: Ruling) -> str:
    """Give the words that follow an order, such as "holds, 2 against 2"."""
    if isinstance(combat, Classic):
        return _ClassicTeller(combat).tell(ruling)
    assert isinstance(combat, Francqueville)
    return _FrancquevilleTeller(combat).tell(ruling)


def listed(words: Iterable[object], link: str = "and") -> str:
    *others, last = dict.fromkeys(map(str, words))
    return f"{', '.join(others)} {link} {last}" if others else last


class _Teller(ABC, Generic[C]):
    broken: str  # The word for a support that fails.

    def __init__(self, combat: C) -> None:
        self.combat, self.names = combat, combat.map.names

    def tell(self, ruling: Ruling) -> str:
        if ruling.action == "move":
            text = self.move(ruling) + self.supported(self.backers(ruling))
        elif ruling.action == "hold" and not ruling.void:
            text = self.defence(ruling) or "holds"
        else:
            text = f"is void, since {ruling.void}" if ruling.void else self.help(ruling)
            if defence := self.defence(ruling):
                text += f". The unit {defence}"
        return text + self.flight(ruling) if ruling.dislodged else text

    def help(self, ruling: Ruling) -> str:
        if ruling.action == "support":
            if not ruling.success:
                return f"is {self.broken}, because {self.reason(ruling)}"
            return f"stands, because {self.reason(ruling)}"
        armies = self.combat.journey(ruling.order.origin, ruling.to)
        if any(army.by_sea and not army.stranded for army in armies) and ruling.success:
            return "carries the army"
        return f"carries nothing, because {self.idle(ruling, armies[0])}"

    def defence(self, ruling: Ruling) -> str:
        region = ruling.unit.region
        attack, defence = self.siege(ruling)
        if not attack:
            return ""
        verdict = "is dislodged" if ruling.dislodged else "holds"
        text = f"{verdict}, {defence} against {attack}"
        if attack > defence and not ruling.dislodged:
            text += ", as the attackers stop one another"
        return text + self.supported(self.combat.supports.get((region, region), []))

    def supported(self, supports: list[Ruling]) -> str:
        if not supports:
            return ""
        notes = Counter(map(self.note, supports))
        counted = (f"{note} (×{count})" if count > 1 else note for note, count in notes.items())
        return f": {'; '.join(counted)}"

    def note(self, support: Ruling) -> str:
        fate = "stands" if support.success else f"is {self.broken}"
        text = f"{self.names[support.unit.region]}'s support {fate}"
        if support.unit.region in self.combat.into:
            text += f" because {self.reason(support)}"
        return text

    def flight(self, ruling: Ruling) -> str:
        text = ". It"
        if ruling.action == "move":
            winner = self.combat.entering(ruling.unit.region)[0].unit.power.title()
            text = f". {winner} has entered {self.names[ruling.unit.region]}, so it"
        if refuges := self.combat.refuges(ruling.unit):
            return f"{text} must flee, to {listed(map(self.combat.map.name, refuges), 'or')}"
        return f"{text} must flee, but has nowhere to go"

    def backers(self, move: Ruling) -> list[Ruling]:
        return [] if move.stranded else self.combat.supports.get((move.unit.region, move.to), [])

    def enters(self, move: Ruling, force: int, against: int) -> str:
        odds = f", {force} against {against}" if against else " unopposed"
        way = " by sea" if move.by_sea else ""
        return f"enters {self.combat.map.name(move.order.target)}{way}{odds}"

    def stranded(self, move: Ruling) -> str:
        fleets = self.combat.convoys.get((move.unit.region, move.to), [])
        seas = [fleet.unit.region for fleet in fleets]
        if not self.combat.map.linked(move.unit.region, move.to, seas):
            return "no chain of fleets is ordered to convoy it"
        return self.wrecked(move, fleets)

    @abstractmethod
    def wrecked(self, move: Ruling, fleets: list[Ruling]) -> str:
        """Say why an army does not sail, although a chain of fleets is ordered."""

    @abstractmethod
    def move(self, move: Ruling) -> str: ...

    @abstractmethod
    def siege(self, ruling: Ruling) -> tuple[int, int]:
        """Give the strongest attack on a unit that stays, and its defence."""

    @abstractmethod
    def reason(self, support: Ruling) -> str:
        """Say why a support stands or fails."""

    @abstractmethod
    def idle(self, convoy: Ruling, army: Ruling) -> str:
        """Say why a fleet carries nothing."""


class _ClassicTeller(_Teller[Classic]):
    broken = "cut"

    def move(self, move: Ruling) -> str:
        combat, name = self.combat, self.names[move.to]
        if move.stranded:
            return f"fails, because {self.stranded(move)}"
        attack, resistance, other = (
            combat.attack(move),
            combat.resistance(move),
            combat.obstacle(move),
        )
        rivals = [rival for rival in combat.into[move.to] if rival is not move]
        hindrance = max(map(combat.hindrance, rivals), default=0)
        if move.success:
            return self.enters(move, attack, max(resistance, hindrance))
        if other and not attack:
            return f"fails, because a power cannot dislodge its own unit, which is still in {name}"
        if other is None or attack > resistance:
            equals = listed(r.unit for r in rivals if combat.hindrance(r) == hindrance)
            verdict = "stands off" if attack == hindrance else "is kept out by"
            return f"{verdict} {equals}, {attack} against {hindrance}"
        text = f"fails, {attack} against {resistance}"
        if other.action == "move":
            text += ", head to head" if combat.opponent(move) else f", as {other.unit} cannot leave"
        if attack < combat.strength(move):
            text += f" ({other.unit.power.title()}'s support does not count against its own unit)"
        return text

    def wrecked(self, move: Ruling, fleets: list[Ruling]) -> str:
        if move in self.combat.paradoxes:
            return "its convoy is caught in a paradox"
        return f"its convoy is dislodged ({listed(f.unit for f in fleets if f.dislodged)})"

    def siege(self, ruling: Ruling) -> tuple[int, int]:
        moves = [move for move in self.combat.into.get(ruling.unit.region, ()) if not move.stranded]
        return max(map(self.combat.attack, moves), default=0), self.combat.strength(ruling)

    def reason(self, support: Ruling) -> str:
        if cutters := self.combat.cutters(support):
            return f"it is attacked by {listed(move.unit for move in cutters)}"
        if support.dislodged:
            return "the unit is dislodged"
        excuses = [
            "the convoy that attacks it fails"
            if move.stranded
            else "a power does not cut its own support"
            if move.unit.power == support.unit.power
            else "an attack from where it is aimed does not cut it"
            for move in self.combat.into.get(support.unit.region, ())
        ]
        return listed(excuses or ["nobody attacks it"])

    def idle(self, convoy: Ruling, army: Ruling) -> str:
        if not army.by_sea:
            return "the army goes by land"
        return (
            "the fleet is dislodged"
            if convoy.dislodged
            else f"the army stays: {self.stranded(army)}"
        )


class _FrancquevilleTeller(_Teller[Francqueville]):
    broken = "broken"

    def move(self, move: Ruling) -> str:
        combat, power, name = self.combat, move.unit.power, self.names[move.to]
        if move.stranded:
            return f"fails, because {self.stranded(move)}"
        force = combat.forces[move.to][power]
        if stopper := combat.stopper(power, move.to):
            odds = f"{force} against {combat.forces[stopper[1]][stopper[0]]}"
            return f"is stopped at the border by {stopper[0].title()}, {odds}"
        rivals = {p: n for p, n in combat.contenders(move.to).items() if p != power}
        rival = max(rivals.values(), default=0)
        joins = combat.position.holder(move.to) == power and bool(combat.garrison(move.to))
        defence = 0 if joins else combat.defence(move.to)
        if move.success:
            met = [combat.forces[to][p] for p, to in combat.met(power, move.to)]
            return self.enters(move, force, max(rival, defence, *met))
        if rival >= force and rival > defence:
            verdict = "stands off" if rival == force else "is kept out by"
            equals = listed(p.title() for p in rivals if rivals[p] == rival)
            return f"{verdict} {equals}, {force} against {rival}"
        if force <= defence:
            shields = combat.supports.get((move.to, move.to), [])
            backed = [self.names[support.unit.region] for support in shields if support.success]
            helped = f" ({name} is supported from {listed(backed)})" if backed else ""
            return f"fails, {force} against {defence}{helped}"
        return f"stays out, because {name} has room for only one unit"

    def wrecked(self, move: Ruling, fleets: list[Ruling]) -> str:
        if broken := [fleet.unit for fleet in fleets if not fleet.success]:
            return f"its convoy is broken ({listed(broken)})"
        return "each fleet carries only one army"

    def siege(self, ruling: Ruling) -> tuple[int, int]:
        return self.combat.threat(ruling.unit.region), self.combat.defence(ruling.unit.region)

    def reason(self, support: Ruling) -> str:
        combat, region = self.combat, support.unit.region
        if support in combat.undecided:
            return "it hangs on orders that hang on one another, and all such orders break"
        threat, shield, name = combat.threat(region), combat.shield(region), self.names[region]
        if not threat:
            return f"no foreign force reaches {name}"
        force = f"the force of {threat} on {name}"
        if shield and (support.action == "convoy" or combat.terms.support_break == "force"):
            if threat <= shield:
                return f"{force} is matched by its support of {shield}"
            force += f", less its support of {shield},"
        if support.success:
            return f"{force} engages only other units there"
        return f"{force} engages the unit"

    def idle(self, convoy: Ruling, army: Ruling) -> str:
        if convoy.success:
            return f"the army stays: {self.stranded(army)}"
        return f"it is broken: {self.reason(convoy)}"
