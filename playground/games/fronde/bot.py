"""A rule-of-thumb player, who looks at its own move and at the worst reply to its Trèfle."""

import functools
from random import Random
from typing import Any

from playground.games.fronde.state import Blow, FrondeState
from playground.games.fronde.ways import BLAST_HITS, TOKENS, blast, distances, results, side_of


def slinger_bot(view: FrondeState, options: list[Any], rng: Random) -> Any:
    """Fell a Trèfle if it can, keep its own out of reach, and otherwise hit as hard as it can."""
    if isinstance(view.about, str):  # It is hit. High cards reach far, and an Ace comes back.
        return min(options, key=lambda card: card.rank if card.rank > 1 else 5.5)
    if isinstance(view.about, Blow):
        return dodge(view, view.about, options)
    me = view.acting
    if view.options[-1] == "mine":
        caught = sum(blow(view, me, *token, BLAST_HITS) for token in view.in_blast(view.trail[0]))
        return options[-1] if caught > 0 else options[0]
    danger, clubs = dangers(view, me), len(view.life(me, "C"))
    blasts = [blast(mine, view.mine_reach) for _, mine in view.laid]

    def worth(option: Any) -> float:
        card = view.about or option
        suit, here = card.suit, view.tokens[me][card.suit]
        ways, (targets, barred) = view.ways(me, suit), view.obstacles(me, suit)
        life = clubs - (option is card and suit == "C" and card.rank > 1)
        if option is card:
            ends = list(results(ways, here, card.rank, targets, barred))
        elif option in targets:
            ends = [(here, option, view.steps_left)]
        else:
            ends = list(results(ways, option, view.steps_left - 1, targets, barred))

        def judge(square: str, struck: str | None, left: int) -> float:
            threat = danger.get(square if suit == "C" else view.tokens[me]["C"], 0)
            gain = blow(view, me, *targets[struck], view.hits(left)) if struck else 0
            for reached in blasts:
                gain += blow(view, me, me, suit, BLAST_HITS) * (
                    (square in reached) - (here in reached)
                )
            return gain + life - (30 if threat >= max(life, 1) else threat)

        return max(judge(*end) for end in ends)

    return max(options, key=lambda option: worth(option) + rng.random())


def dodge(view: FrondeState, struck: Blow, options: list[Any]) -> Any:
    """Dodge if that costs less than the blow, or saves the token; roll to the safest square."""
    if "stand" not in view.options:
        return min(options, key=lambda square: dangers(view, struck.owner).get(square, 0))
    pays = struck.hits > 1 or len(view.life(struck.owner, struck.suit)) == 1
    return options[0] if pays else options[-1]


def blow(view: FrondeState, me: int, owner: int, suit: str, hits: int) -> float:
    life = len(view.life(owner, suit))
    harm = min(hits, life) * (3 if suit == "C" else 1)
    if hits >= max(life, 1):
        harm += 100 if suit == "C" else 3
    return -harm if owner == me else harm


def dangers(view: FrondeState, me: int) -> dict[str, int]:
    """Find the most steps that a rival could have left at each square, with nothing in the way."""
    threats = []
    for rival, tokens in enumerate(view.tokens):
        if rival == me:
            continue
        for suit, start in tokens.items():
            top = max([card.rank for card in view.life(rival, suit)], default=0)
            way = view.directions[TOKENS[suit]], side_of(rival, view.players)
            threats.append((way, start, top))
    return _worst(*threats)


@functools.lru_cache(maxsize=256)
def _worst(*threats: tuple[tuple[tuple[str, ...], int], str, int]) -> dict[str, int]:
    danger: dict[str, int] = {}
    for way, start, top in threats:
        for square, steps in distances(*way, start).items():
            if top + 1 - steps > danger.get(square, 0):
                danger[square] = top + 1 - steps
    return danger
