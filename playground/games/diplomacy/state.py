"""What a game of Diplomacy keeps track of: all that a bot needs to know of the rules."""

from playground.games.diplomacy.parameters import Parameters


class DiplomacyState(Parameters):
    """The date, and lists of text by power, such as "A PAR"."""

    year: int
    season: str
    phase: str
    units: dict[str, list[str]]
    arsenals: dict[str, list[str]]
    last_units: dict[str, list[str]]  # The last season's position and orders.
    last_orders: dict[str, list[str]]
