"""What the four families share: the parameters, the cards, and how cards are picked and moved."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import playground as pg

SEATS = TREFLE, CARREAU, COEUR, PIQUE = 0, 1, 2, 3
SUITS = "CDHS"  # By seat.
FIGURES = (11, 12, 13, 1)  # Their ranks, from the lowest to the highest.
DECK = pg.standard_deck()


class Question(NamedTuple):
    """What a decision is about, for the bots and the picture."""

    step: str
    picked: tuple[pg.Card, ...] = ()  # So far, in a set that is picked card by card.
    total: int | None = None  # That the set must make.
    card: pg.Card | None = None  # That caused an interrupt.
    place: pg.Zone | None = None  # Where that card landed, or is going.


class Trip(NamedTuple):
    card: pg.Card
    source: pg.Zone
    target: pg.Zone


def trips(cards: Iterable[pg.Card], source: pg.Zone, target: pg.Zone) -> list[Trip]:
    return [Trip(card, source, target) for card in cards]


def totals(values: Iterable[int]) -> int:
    """Find every total that some of the values make: bit n is set if n is one.

    >>> [n for n in range(8) if totals([2, 5]) >> n & 1]
    [0, 2, 5, 7]
    """
    found = 1
    for value in values:
        found |= found << value
    return found


def four_values(values: Any) -> bool | str:
    fits = isinstance(values, tuple) and len(values) == 4
    return (fits and all(type(v) is int and 1 <= v <= 13 for v in values)) or (
        "it must be four whole numbers from 1 to 13, for A, J, Q and K."
    )


class CommonRules(pg.Game):
    players = pg.Param(4, choices=[4], doc="Seats")
    trefle_goal = pg.Param(21, low=10, high=40, doc="Points of clubs that Trèfle needs")
    carreau_goal = pg.Param(21, low=8, high=30, doc="Cards in hand that Carreau needs")
    figure_values = pg.Param((1, 4, 7, 10), check=four_values, doc="What A, J, Q and K are worth")
    pays_size = pg.Param(5, low=3, high=8, doc="Cards revealed into an empty Pays")
    purge_at = pg.Param(7, low=6, high=15, doc="Face-up cards that clear the Pays")
    hand_limit = pg.Param(7, low=4, high=25, doc="Cards kept at the end of a turn")
    trefle_chain = pg.Param(False, doc="A settled club gives another reaction", assumed=True)
    replace_from = pg.Param(
        "hand", choices=["hand", "hand_or_camp"], doc="Where Coeur finds his hearts", assumed=True
    )
    unpaid_penalty = pg.Param(True, doc="An unpaid offer costs Carreau a camp card")
    min_offer = pg.Param(1, low=1, high=10, doc="Repair: the lowest offer to Carreau (assumed)")
    carreau_exempt = pg.Param(False, doc="Repair: Carreau has no hand limit (assumed)")
    forced_draw = pg.Param(False, doc="Repair: Carreau always draws a card (assumed)")
    stall_passes = pg.Param(False, doc="Repair: a stalled Episode 1 is all_passed (assumed)")
    carry_over = pg.Param("all", choices=["all", "pays"], doc="What Episode 1 keeps", assumed=True)
    max_turns = pg.Param(200, low=40, high=2000, doc="Turns before a game is stalled (assumed)")

    names = ("Trèfle", "Carreau", "Coeur", "Pique")
    seat_colours = ("#3fa66b", "#f0a030", "#e2506a", "#6f8fe8")

    purged = 0  # How many cards the Pays lost when it was last discarded, for the picture.

    if TYPE_CHECKING:  # The interrupts, which are in their families' files, and the goals.

        def interfere(self, player: int, trip: Trip, move: list[Trip]) -> list[Trip]: ...
        def answer_clubs(self) -> None: ...
        def test_goals(self) -> None: ...

    @pg.rule
    def setup(self) -> None:
        """Each family holds its Jack, Queen and King, and has its Ace in front of it, in its camp.

        The numbers are shuffled into a pile, and {pays_size} are revealed: they are the Pays.

        Assumed: these first cards cause no reaction. Whatever has been seen stays known, so the
        only secrets are the pile and the cards drawn from it.
        """
        self.pile = pg.Zone(card for card in DECK if card.rank not in FIGURES)
        self.pays, self.discard = pg.Zone(seen_by=pg.EVERYONE), pg.Zone(seen_by=pg.EVERYONE)
        self.camps, self.hands = [], []
        for seat, suit in enumerate(SUITS):
            ace, *court = (card for card in DECK if card.suit == suit and card.rank in FIGURES)
            self.camps.append(pg.Zone([ace], seen_by=pg.EVERYONE))
            self.hands.append(pg.Zone(court, seen_by=[seat]))
            self.show(self.hands[seat])
        self.known = {card.name for hand in self.hands for card in hand}  # Seen by all, in a hand.
        self.face_down: set[str] = set()
        self.offers: dict[int, list[pg.Card]] = {}  # Open to Carreau, by the seat that made each.
        self.waiting: list[tuple[pg.Card, pg.Zone]] = []  # Clubs to react to, and where they fell.
        self.acting, self.step = TREFLE, ""
        self.shuffle(self.pile)
        self.say("The Pays opens with {cards}.", cards=self.pile.deal(self.pays, self.pays_size))

    def shuffle(self, zone: pg.Zone | list[Any]) -> None:
        """Forget what was known of these cards, for an episode that deals some again."""
        if isinstance(zone, pg.Zone):
            names = {card.name for card in zone}
            self.known, self.face_down = self.known - names, self.face_down - names
        super().shuffle(zone)

    def value(self, card: pg.Card) -> int:
        if card.name in self.face_down:
            return 1
        rank: int = card.rank
        return rank if 1 < rank < 11 else self.figure_values[max(0, rank - 10)]

    def total(self, cards: Iterable[pg.Card]) -> int:
        return sum(map(self.value, cards))

    def face_up(self, cards: Iterable[pg.Card], suit: str = "") -> list[pg.Card]:
        down = self.face_down
        return [card for card in cards if (not suit or card.suit == suit) and card.name not in down]

    def figures(self, cards: Iterable[pg.Card]) -> list[pg.Card]:
        return [card for card in cards if card.rank in FIGURES and card.name not in self.face_down]

    def can_make(self, cards: Iterable[pg.Card], total: int) -> bool:
        return bool(totals(map(self.value, cards)) >> total & 1)

    def where(self, zone: pg.Zone) -> str:
        owners = [self.names[seat] for seat in SEATS if self.camps[seat] is zone]
        return f"{owners[0]}'s camp" if owners else "the Pays"

    def told(self, cards: Sequence[pg.Card]) -> list[pg.Card | str]:
        """Prepare public cards for the story, which says if one is face down."""
        return [f"face-down {card}" if card.name in self.face_down else card for card in cards]

    def decide(self, player: int, step: str, options: Sequence[Any], prompt: str) -> Any:
        return self.choose(player, options, prompt, Question(step))

    def pick_cards(
        self, player: int, step: str, cards: Iterable[pg.Card], count: int, prompt: str
    ) -> list[pg.Card]:
        """Let a player pick so many cards, one at a time, or all if there are fewer."""
        left, picked = list(cards), list[pg.Card]()
        while left and len(picked) < count:
            picked.append(self.choose(player, left[:], prompt, Question(step, tuple(picked))))
            left.remove(picked[-1])
        return picked

    def pick_total(
        self, player: int, step: str, cards: Iterable[pg.Card], total: int, prompt: str
    ) -> list[pg.Card]:
        """Let a player pick cards worth a total, among those that still allow it to be made."""
        left, picked = list(cards), list[pg.Card]()
        while options := self.towards(left, total - self.total(picked)):
            picked.append(self.choose(player, options, prompt, Question(step, (*picked,), total)))
            left.remove(picked[-1])
        return picked

    def towards(self, cards: list[pg.Card], total: int) -> list[pg.Card]:
        values = [value for value in map(self.value, cards) if value <= total]
        useful = {
            value
            for place, value in enumerate(values)
            if totals(values[:place] + values[place + 1 :]) >> total - value & 1
        }
        return [card for card in cards if self.value(card) in useful] if useful else []

    def shift(self, card: pg.Card, source: pg.Zone, target: pg.Zone) -> None:
        """Move a card in full view. An offer that held it lapses."""
        if self.offers:
            self.offers = {seat: cards for seat, cards in self.offers.items() if card not in cards}
        source.move(card, target)
        self.known.discard(card.name)
        if known := [other for other in source if other.name in self.known]:
            self.show(known)  # Whichever card left a hand, everyone still knows these are there.

    def take(self, player: int, cards: Sequence[pg.Card], source: pg.Zone) -> None:
        """Move cards from the table into a hand."""
        for card in cards:
            self.shift(card, source, self.hands[player])
            self.face_down.discard(card.name)
            self.known.add(card.name)

    def draw(self, player: int, count: int) -> list[pg.Card]:
        return self.pile.deal(self.hands[player], min(count, len(self.pile)))

    def play(self, player: int, cards: list[pg.Card], target: pg.Zone, story: str) -> None:
        """Send cards from a hand to the Pays or a camp, with the interrupts that this causes."""
        self.show(cards)
        self.say(story, player=player, cards=cards)
        self.land(self.contest(player, trips(cards, self.hands[player], target)))
        self.answer_clubs()

    def contest(self, player: int, move: list[Trip]) -> list[Trip]:
        """Let Coeur interfere with each card that a player sends from hand in his own turn."""
        if player != self.acting or player == COEUR:
            return move
        settled: list[Trip] = []
        for place, trip in enumerate(move):
            from_hand = trip.source is self.hands[player]
            settled += self.interfere(player, trip, settled + move[place:]) if from_hand else [trip]
        return settled

    @pg.rule("move_order")
    def land(self, move: list[Trip], reactions: bool = True) -> None:
        """A move is one set of cards sent to the Pays or a camp, or both halves of an exchange.

        Assumed: its cards are all shown; Coeur may replace them, one by one; they land together;
        the goals are tested; Trèfle reacts to each club, those from a hand first. Only then does
        the turn go on.
        """
        for trip in move:
            self.shift(*trip)
        self.test_goals()
        if not reactions:
            return
        for card, _, target in move:
            if card.suit == "C" and card.name not in self.face_down:
                self.waiting.append((card, target))


class Drawn:
    """Cards from the pile, in the story: by name for who has seen them, or else by number."""

    def __init__(self, cards: list[pg.Card]) -> None:
        self.cards = cards

    def __str__(self) -> str:
        *others, last = self.cards
        if not others:
            return str(last)
        hidden = last.name is None
        return f"{len(self.cards)} cards" if hidden else f"{', '.join(map(str, others))} and {last}"
