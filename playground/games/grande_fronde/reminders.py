"""The book-keeping that the picture shows: each family's goal, and what it may do now."""

from playground.games.grande_fronde.common import COEUR, PIQUE, TREFLE
from playground.games.grande_fronde.episode import RienNeVaPlus
from playground.games.grande_fronde.families import Families

GOALS = ("in clubs", "cards in hand", "hearts planted", "rival figures")
STEPS = (
    ("play",),
    ("draw", "market", "offers"),
    ("flip", "figure"),
    ("play", "command", "rally", "assault"),
)
SALVAGE = (
    "Salvage: a club, as a reaction.",
    "Salvage: buys a diamond after the market.",
    "Salvage: a heart, if the replaced card goes to the Pays.",
    "Salvage: a spade, if he loses no card to the Pays.",
)


def steps(view: Families) -> list[str]:
    """List the steps of the present turn."""
    words = [*STEPS[view.acting], "shed"]
    if isinstance(view, RienNeVaPlus):
        words.insert(0, "pass")
    elif view.step == "reveal":
        words.insert(0, "reveal")
    if view.step == "salvage":
        words.append("salvage")
    return words


def reminder(view: Families, seat: int) -> list[str]:
    lines = (trefle, carreau, coeur, pique)[seat](view)
    if isinstance(view, RienNeVaPlus):
        lines.append(SALVAGE[seat])
    return lines


def trefle(view: Families) -> list[str]:
    count = len(view.camps[TREFLE])
    actions = f"takes up to {count} lower, swaps or settles" if count else "settles a card"
    return ["Plays a card to the Pays.", f"When a club lands: {actions}."]


def carreau(view: Families) -> list[str]:
    count = min(view.carreau_draws(), len(view.pile))
    risk = ", or lose a camp card" if view.unpaid_penalty else ""
    return [f"Draws {cards(count)}, and may buy from the Pays.", f"Must honour an offer{risk}."]


def coeur(view: Families) -> list[str]:
    hearts = sorted({view.value(card) for card in view.spare_hearts()})
    known = f" ({', '.join(map(str, hearts))})" if hearts else ""
    return [
        f"Flips {cards(len(view.camps[COEUR]))}, and may trade a figure for cards.",
        f"May replace a rival's card by an equal heart{known}.",
    ]


def pique(view: Families) -> list[str]:
    strength = view.total(view.camps[PIQUE])
    weaker = [
        view.names[seat]
        for seat in range(PIQUE)
        if view.camps[seat] and view.total(view.camps[seat]) < strength
    ]
    prey = "every camp" if len(weaker) == PIQUE else " and ".join(weaker) or "nobody yet"
    return ["Plays a figure, commands, rallies and assaults.", f"His camp outweighs {prey}."]


def cards(count: int) -> str:
    noun = "cards" if count > 1 else "card"
    return f"{count or 'no'} {noun}"
