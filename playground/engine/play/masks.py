"""The faces that each unseen card may have, as one seat knows it.

Equal faces are numbered apart, so that two decks of Coppers do not pass for one.
"""

from collections.abc import Iterable, Sequence
from itertools import count

from playground.engine.cards import Card, Zone
from playground.engine.play.chance import Stream
from playground.engine.play.comparing import digest
from playground.engine.values import all_atoms

Face = tuple[str, int]  # As text, with its number.
Knowledge = dict[int, frozenset[Face]]  # Masks, by a card's place in `cards_of`.


def cards_of(zones: Sequence[Zone]) -> list[Card]:
    return list(dict.fromkeys(card for zone in reversed(zones) for card in zone))


def face_of(card: Card) -> str:
    fields = vars(card)
    return f"{fields if all_atoms(map(type, fields.values())) else digest(fields)}"


class Masks(dict[Card, frozenset[Face]]):
    """The mask of each card that a seat has not seen."""

    def __init__(self, known: Knowledge, cards: list[Card], seat: int) -> None:
        """Take up what was known. If it does not add up to these cards, only backs are left."""
        self.update((card, known[place]) for place, card in enumerate(cards) if place in known)
        self.bit, faces = 1 << seat, self._faces()
        self.numbers = count(max((number + 1 for _, number in faces), default=0))
        if [text for text, _ in faces] != sorted(map(face_of, self)):
            self.clear()
        for card in cards:
            self.look(card)
        self.mix(card for card in cards if card not in self)

    def look(self, card: Card) -> None:
        """Strike off a face that is seen. Of twins the least free goes; the rest get its places."""
        if card._seen & self.bit and card in self:
            text, masks = face_of(card), list(self.values())
            if twins := {face for face in self.pop(card) if face[0] == text}:
                gone = min(sorted(twins), key=lambda twin: sum(twin in mask for mask in masks))
                new = {mask: (mask | twins) - {gone} for mask in set(masks) if gone in mask}
                self.update({other: new.get(mask, mask) for other, mask in self.items()})

    def mix(self, cards: Iterable[Card]) -> None:
        """Let cards with the same back have one another's faces, but for those still in sight."""
        pools: dict[str, list[Card]] = {}
        for card in cards:
            if not card._seen & self.bit:
                pools.setdefault(str(card.back), []).append(card)
        for _, pool in sorted(pools.items()):
            forgotten = sorted(face_of(card) for card in pool if card not in self)
            mask = frozenset((text, next(self.numbers)) for text in forgotten)
            self.update(dict.fromkeys(pool, mask.union(*{self[c] for c in pool if c in self})))

    def deal(self, rng: Stream) -> None:
        """Give each card a face that its mask allows. The true deal leaves no trace."""
        faces, true = self._faces(), sorted(self, key=face_of)
        parts = {face: (vars(card), type(card)) for face, card in zip(faces, true, strict=True)}
        rng.shuffle(faces)
        while (holders := self._match(faces, rng)) is None:  # Something was deduced wrongly.
            self.mix(list(self))
        for face in faces * 2 if len(set(self.values())) > 1 else ():  # Swaps even the odds.
            other = faces[rng.below(len(faces))]
            if other in self[holders[face]] and face in self[holders[other]]:
                holders[face], holders[other] = holders[other], holders[face]
        for face, card in holders.items():
            card.__dict__, card.__class__ = parts[face]

    def _faces(self) -> list[Face]:
        return sorted(frozenset().union(*set(self.values())))

    def _match(self, faces: list[Face], rng: Stream) -> dict[Face, Card] | None:
        """Serve the choosiest cards first. One that finds no face left makes others move over."""
        holders: dict[Face, Card] = {}
        free = faces.copy()
        rng.shuffle(cards := list(self))
        for card in sorted(cards, key=lambda card: len(self[card])):
            queue, tried = [(card, dict[Face, Card]())], set()
            for needy, changes in queue:
                if face := next(filter((mask := self[needy]).__contains__, free), None):
                    free.remove(face)
                    holders |= changes | {face: needy}
                    break
                if mask not in tried:
                    tried.add(mask)
                    queue += [(holders[f], changes | {f: needy}) for f in faces if f in mask]
            else:
                return None
        return holders
