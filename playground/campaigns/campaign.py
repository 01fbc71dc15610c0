"""A campaign is one match. When a game ends, the state stays and an episode's rules take over.

So a campaign is played, rewound, saved, searched and playtested by the code that serves any match.
"""

from __future__ import annotations

import functools
import math
from collections.abc import Callable, Iterable, Mapping
from typing import Any, ClassVar, NamedTuple, NoReturn

from playground.engine.errors import ParameterError, RulesError
from playground.engine.game import Game, as_rules, param_values, rebind, seat_number
from playground.engine.play.story import outcome
from playground.engine.values import several
from playground.param import Param
from playground.words import counted, spoken

BASE = 0  # The number of the game that opens a campaign.
Branches = Mapping[Any, int | None]  # From an ending, or an (ending, winner) pair, to an episode.


class Played(NamedTuple):
    """A game of a campaign that is over. `leads_to` is the episode that its ending called for."""

    scenario: int
    ending: str
    winners: tuple[int, ...]
    turns: int
    leads_to: int | None


class _Named(type):
    def __repr__(cls) -> str:
        """Let a rule set read as it is written: `Saga(episodes={1: Rematch})`."""
        return cls.__name__


class Episode(Game, metaclass=_Named):
    """What one episode changes in a campaign's game. Write it as you would a variant.

    A plain value changes a parameter and a method replaces a clause, for this episode alone.
    `leads_to` maps an ending, or an (ending, winner) pair, to the next episode's number.
    """

    title: ClassVar[str] = ""
    premise: ClassVar[str] = ""
    leads_to: ClassVar[Branches] = {}

    scenario: int
    history: tuple[Played, ...]

    def begin(self) -> None:
        """Change what carries over. `self` is the state as the last game left it."""


def checked_episodes(episodes: Any) -> Any:
    """Accept a dict of episodes, or say what is wrong with it."""
    if not isinstance(episodes, Mapping):
        raise ValueError("it must be a dict from numbers to episodes, as in {1: Rematch}.")
    for number, episode in episodes.items():
        if not _is_episode_number(number):
            raise ValueError(f"episodes are numbered from 1, so there is no {number!r}.")
        if not (isinstance(episode, type) and issubclass(episode, Episode)):
            raise ValueError(f"episode {number} needs a subclass of pg.Episode.")
    return episodes


def _check_campaign(episodes: Mapping[int, type[Episode]], rules: Campaign) -> None:
    owners: list[Any] = [type(rules), *episodes.values()]
    for owner in owners:
        where = f"{owner.__name__}.leads_to"
        if not isinstance(owner.leads_to, Mapping):
            raise ValueError(f"{where} must be a dict from endings to episode numbers.")
        for key, number in owner.leads_to.items():
            ending, seat = key if isinstance(key, tuple) and len(key) == 2 else (key, 0)
            if not isinstance(ending, str) or type(seat) is not int or seat < 0:
                raise ValueError(f"{where} takes an ending or an (ending, seat), not {key!r}.")
            if number is not None and not _is_episode_number(number):
                raise ValueError(f"{where}[{key!r}] must be a number from 1, not {number!r}.")


def _is_episode_number(number: object) -> bool:
    return type(number) is int and number > BASE


class _NextEpisode(BaseException):
    """Unwinds the turn in which a game ended."""


class Campaign(Game):
    """A game that goes on after its end. Inherit from it, then give `leads_to` and `episodes`.

    The state gains `scenario`, the number of the episode being played, and `history`, the games
    that are over. `outlines` gives a title and a premise to episodes that have no rules yet.

    >>> import playground as pg
    >>> class Toss(Campaign):
    ...     leads_to = {("heads", 0): 1}
    ...     def turn(self, player):
    ...         self.end("heads", player)
    >>> print(pg.Match(Toss).story())
    The campaign reaches Episode 1, which has no rules yet, and stops there.
    P1 wins (heads).
    """

    campaign = Param(True, doc="An ending may lead on to an episode")
    episodes: Param[Any] = Param(
        {},
        choices=[{}],
        custom=checked_episodes,
        check=_check_campaign,
        doc="The rules of each episode, by its number",
    )
    max_episodes = Param(10, low=1, high=50, doc="Episodes after which a campaign stops")

    leads_to: ClassVar[Branches] = {}
    outlines: ClassVar[Mapping[int, tuple[str, str]]] = {}

    scenario: int
    history: tuple[Played, ...]

    # During an episode the state has a class made by `_episode_rules`, which sets these.
    _staged: ClassVar[int] = BASE
    _root: ClassVar[Campaign | None] = None

    def carried(self) -> Mapping[str, Any]:
        """Name what the next episode would receive, for the report. By default, the whole state."""
        own = {*param_values(self), "turns", "next_player", "scenario", "history"}
        return {name: value for name, value in vars(self).items() if name not in own}

    def end(self, reason: str, winners: Iterable[int] | int = ()) -> NoReturn:
        """Stop this game at once, and go on to the episode that its ending leads to, if any."""
        seats = tuple(sorted({seat_number(self, seat, "A winner") for seat in several(winners)}))
        goal = _branch(self, reason, seats) if self.campaign else None
        self.history += (Played(self.scenario, reason, seats, game_turns(self), goal),)
        if goal is not None and _goes_on(self, goal):
            raise _NextEpisode
        super().end(reason, seats)

    def __steps__(self) -> tuple[Callable[[], None], Callable[[int], None], float]:
        return self._open, self._take_turn, math.inf

    def __games__(self) -> list[type[Game]]:
        return [type(self), *(self.episodes.values() if self.campaign else ())]

    def _open(self) -> None:
        self.scenario, self.history = BASE, ()
        _follow(self, self.setup)

    def _take_turn(self, player: int) -> None:
        def turn() -> None:
            self.turn(player)
            if game_turns(self) >= self.max_turns:
                self.end("stalled")

        if self._staged != self.scenario:  # An arranged match begins under the campaign's rules.
            _stage(self)
        _follow(self, turn)


def _branch(state: Campaign, ending: str, winners: tuple[int, ...]) -> int | None:
    exits = branches(state, state.scenario)
    keys = [*((ending, seat) for seat in winners), ending]
    return next((exits[key] for key in keys if isinstance(ending, str) and key in exits), None)


def _goes_on(state: Campaign, goal: int) -> bool:
    """Tell the table why the campaign stops short of an episode, if it does."""
    if goal not in state.episodes:
        text = "The campaign reaches {name}, which has no rules yet, and stops there."
        state.say(text, name=heading(state, goal))
        if story := premise(state, goal):
            state.say("{premise}", premise=story)
        return False
    if len(state.history) > state.max_episodes:
        state.say("The campaign has had all its episodes (max_episodes), and stops here.")
        return False
    return True


def _follow(state: Campaign, play: Callable[[], None]) -> None:
    """Play a setup or a turn, then begin any episode that it leads to."""
    while True:
        try:
            return play()
        except _NextEpisode:
            last = state.history[-1]
        state.say("{result}", result=result(state, last))
        state.scenario, state.next_player = last.leads_to or BASE, 0
        _stage(state)
        story = premise(state, state.scenario)
        state.say("{text}", text=f"{heading(state, state.scenario)}. {story}".strip())
        play = state.begin  # type: ignore[attr-defined]


def _stage(state: Campaign) -> None:
    root = state._root or as_rules(state)
    rebind(state, root if state.scenario == BASE else _episode_rules(root, state.scenario))


@functools.lru_cache(maxsize=256)
def _episode_rules(root: Campaign, number: int) -> Game:
    """Lay an episode over a campaign's rules, so that a variant's or a slider's changes last."""
    if number not in root.episodes:
        raise RulesError(f"Episode {number} has no rules, so it cannot be played.")
    episode, game = root.episodes[number], type(root)
    changes = {
        name for owner in episode.__mro__ if owner not in game.__mro__ for name in vars(owner)
    }
    bases = (episode,) if issubclass(episode, game) else (episode, game)
    staged = type(f"{game.__name__}{number}", bases, {"_staged": number, "_root": root})
    try:
        rules: Game = staged(**{k: v for k, v in param_values(root).items() if k not in changes})
    except ParameterError as error:
        raise RulesError(f"In the episode {episode.__name__}, {error}") from None
    if rules.players != root.players:
        raise RulesError(f"The episode {episode.__name__} cannot change the number of players.")
    return rules


def game_turns(state: Campaign) -> int:
    """Count the turns begun since the last game ended."""
    return state.turns - sum(game.turns for game in state.history)


def branches(rules: Campaign, number: int) -> Branches:
    """Return where an episode's endings lead. One with no rules leads nowhere."""
    if number == BASE:
        return (rules._root or rules).leads_to
    return rules.episodes[number].leads_to if number in rules.episodes else {}


def path(state: Campaign) -> tuple[int, ...]:
    """List the episodes reached so far, the last of which may have no rules."""
    goals = [game.leads_to for game in state.history if game.leads_to is not None]
    if len(goals) > state.max_episodes and goals[-1] in state.episodes:
        goals.pop()
    return (BASE, *goals)


def title(rules: Campaign, number: int) -> str:
    if number in rules.episodes:
        return str(rules.episodes[number].title)
    return rules.outlines.get(number, ("", ""))[0]


def premise(rules: Campaign, number: int) -> str:
    if number in rules.episodes:
        return str(rules.episodes[number].premise)
    return rules.outlines.get(number, ("", ""))[1]


def heading(rules: Campaign, number: int) -> str:
    if number == BASE:
        return "The base game"
    name = title(rules, number)
    return f"Episode {number} ({name})" if name else f"Episode {number}"


def result(rules: Campaign, game: Played) -> str:
    """Say how one of a campaign's games ended."""
    length = f"{heading(rules, game.scenario)} ends after {counted(game.turns, 'turn')}"
    if not game.winners:
        return f"{length}, with no winner ({spoken(game.ending)})."
    return f"{length}. {outcome(rules, game.ending, game.winners)}"
