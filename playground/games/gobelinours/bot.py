"""A rule-of-thumb player, quick enough to play hundreds of games while a slider moves."""

from random import Random
from typing import Any

import playground as pg
from playground.games.gobelinours.sets import JOKER, best_set, height
from playground.games.gobelinours.tribe import Tribe


def hoarder_bot(view: Tribe, options: list[Any], rng: Random) -> Any:
    """Collect one rank and stash it, duel with high spare cards, and keep the pile moving."""
    me = view.seat or 0
    hand, cache = view.hands[me], view.treasure(me)
    goal = best_set([*hand, *cache])
    wanted = [card for card in hand if card.name == JOKER or height(card) == goal.rank]
    spare = [card for card in hand if card not in wanted]

    def worth(card: pg.Card) -> int:
        twins = sum(other.rank == card.rank and other is not card for other in [*hand, *cache])
        return 100 if card.name == JOKER else 15 * twins + height(card)

    if not view.action:
        armed = any(height(card) >= 12 for card in spare)
        late = len(view.pile) <= 2 * view.players
        early_in_turn = len(view.steps) < view.actions_per_turn  # Then draw, or the game stalls.
        wishes = {
            "stash": wanted and (late or goal.size > 1),
            "rummage": early_in_turn and view.discard and worth(view.discard[-1]) > 15,
            "extort": early_in_turn or not view.pile,
            "challenge": armed and late and (early_in_turn or not view.pile),
            "steal": armed and early_in_turn,
            "adventure": True,
        }
        return next((a for a, wish in wishes.items() if wish and a in options), options[0])
    cards = [option for option in options if isinstance(option, pg.Card)]
    if "redraw" in view.options:
        return "keep" if worth(view.loot[0]) > 15 else "redraw"
    if options[0] in view.names:  # A victim: the richest.
        zones = view.caches if view.action == "extort" else view.hands
        return max(options, key=lambda name: len(zones[view.names.index(name)]) + rng.random())
    if not cards:
        return options[0]
    if view.duellists:
        return max(spare or cards, key=view.strength)
    if view.options[-1] in ("no offer", "take back"):
        shown = view.played[view.acting][0]
        if me == view.acting:
            return best if worth(best := max(cards, key=worth)) > worth(shown) else "take back"
        return worst if worth(worst := min(cards, key=worth)) < worth(shown) else "no offer"
    if view.action in ("barter", "two_moons"):
        return min(cards, key=worth)
    return max([card for card in cards if card in wanted] or cards, key=worth)
