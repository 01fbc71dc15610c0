"""A rule-of-thumb player, quick enough to play hundreds of games while a slider moves."""

from itertools import combinations
from random import Random
from typing import Any

import playground as pg
from playground.games.petite_fronde.ladder import best_combination
from playground.games.petite_fronde.state import PetiteFrondeState


def courtier_bot(view: PetiteFrondeState, options: list[Any], rng: Random) -> Any:
    """Lead the longest combination in hand, play the best one, and else shed the weakest cards."""
    me = view.seat or 0
    hand, laid = view.hands[me], view.plays[me]

    def worth(card: pg.Card) -> float:
        alone = best_combination(view, [card])
        return alone.level + alone.top_rank / 14 + (card.name in view.wilds)

    def best_play(count: int) -> tuple[pg.Card, ...]:
        plays = combinations(sorted(hand, key=worth), count - len(laid))  # The cheapest first.
        open_plays = (cards for cards in plays if not view.count or {*cards} & {*options})
        return max(open_plays, key=lambda cards: best_combination(view, [*laid, *cards]))

    if not view.count:
        return max(options, key=lambda n: n * best_combination(view, best_play(n)).level)
    if any(view.revealed):
        cards = [option for option in options if isinstance(option, pg.Card)]
        return max(cards, key=worth) if cards else rng.choice(options)
    return next(card for card in best_play(view.count) if card in options)
