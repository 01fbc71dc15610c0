"""`pg.check`: reading the rules, playing them under watch, and telling and drawing their games."""

from __future__ import annotations

import warnings

from playground.arguments import whole_number
from playground.bots.seating import random_bot
from playground.bots.sides import MISLEADING, score_misleads
from playground.checking import order, source
from playground.checking.inspector import EndlessTurn, Inspector
from playground.checking.slips import slips
from playground.checking.source import Mistake
from playground.engine.errors import ParameterError, PlayError, RulesError
from playground.engine.game import Game, as_rules
from playground.lab.running.batches import Trial
from playground.match import Match
from playground.pages.display import picture

MOST_MOVES = 4000  # Over all the games; a long game is checked on fewer seeds.
USUAL_CARDS = 40  # Each move of a game with more takes longer to check, and counts for more.


def check(rules: Game | type[Game], games: int = 20) -> None:
    """Play the rules to find authoring mistakes. Raise `RulesError` with each one's line and mend.

    What is only likely to be a slip gets a warning.

    >>> check(Pig, games=1)
    """
    rules = as_rules(rules)
    if whole_number(games, "games") < 1:
        raise ParameterError(f"games must be 1 or more, not {games}.")
    mistakes = list(source.mistakes(rules))
    try:
        played = _inspect(rules, games, mistakes)
        if not mistakes:
            mistakes += order.mistakes(rules)
        for seed in range(0 if mistakes else min(played, 3)):
            _tell_and_draw(Match(rules, seed).finish(random_bot))
    except PlayError as fault:
        if not mistakes:
            raise
        raise _error(mistakes, fault) from fault
    if mistakes:
        raise _error(mistakes)
    for slip in [*slips(rules), *([MISLEADING] if score_misleads(rules) else [])]:
        warnings.warn(str(slip), stacklevel=2)


def glance(rules: Game) -> RulesError | None:
    """Check a few moves only, as the workbench does on opening."""
    mistakes = list(source.mistakes(rules))
    try:
        for seed in range(2):
            Inspector(rules, seed, mistakes, most_moves=60).inspect()
    except RulesError as fault:
        is_alone = not mistakes or isinstance(fault, EndlessTurn)
        return fault if is_alone else _error(mistakes, fault)
    return _error(mistakes) if mistakes else None


def _inspect(rules: Game, games: int, mistakes: list[Mistake]) -> int:
    """Watch games until something is found, and return how many were played."""
    endings, moves = [], 0.0
    for seed in range(games):
        inspector = Inspector(rules, seed, mistakes)
        inspector.inspect()
        endings.append(inspector.run.ending)
        cards = sum(map(len, inspector.run.zones))
        moves += (inspector.run.moves + inspector.run.state.turns) * max(1, cards / USUAL_CARDS)
        if moves > MOST_MOVES or (mistakes and seed >= 2):
            break
    if set(endings) == {"stalled"} and _never_ends(rules):
        text = (
            f"No game ended: random play was still going after {rules.max_turns:,} turns. Call "
            "self.end(reason, winners=[...]) when someone has won, or else raise max_turns."
        )
        mistakes.append(Mistake(text, source.place_of(type(rules).turn)))
    return len(endings)


def _never_ends(rules: Game) -> bool:
    return set(Trial(rules, [random_bot] * rules.players).play(range(50)).endings) == {"stalled"}


def _tell_and_draw(match: Match) -> None:
    """Replay, narrate and draw a game for everyone, which raises on any fault in those."""
    moves = len(match.moves)
    pasts = [match.at(move) for move in sorted({moves * n // 6 for n in range(7)})]
    for viewer in (None, *range(match.rules.players)):
        match.story(viewer)
        for past in pasts:
            picture(past.view(viewer))


def _error(mistakes: list[Mistake], fault: PlayError | None = None) -> RulesError:
    texts = [*map(str, mistakes), *([str(fault)] if fault else [])]
    if len(texts) == 1:
        return RulesError(texts[0])
    return RulesError("\n\n".join(f"{number}. {text}" for number, text in enumerate(texts, 1)))
