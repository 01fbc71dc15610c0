"""`pg.train`: a bot that teaches itself a game from its rules."""

from __future__ import annotations

import warnings

from playground.arguments import whole_number
from playground.bots.learning.learners.advice import Adviser
from playground.bots.names import own_bots, seat_bots
from playground.bots.seating import Bot, bot_name, random_bot
from playground.engine.errors import ParameterError
from playground.engine.game import Game, as_rules
from playground.engine.values import is_number
from playground.lab.options import Option
from playground.lab.running.jobs import CURRENT_JOB, Progress
from playground.lab.running.runner import Runner, progress_bar
from playground.lab.running.workers import Executors
from playground.lab.training.bot import TrainedBot, lineage, player_of
from playground.lab.training.gym import Gym
from playground.lab.training.practice import Entrant, Outsider
from playground.lab.training.prices import SECOND
from playground.lab.training.race import Race
from playground.lab.training.saving import Origin
from playground.lab.training.strength import Examiner, Row, Strength
from playground.lab.training.watching import Watching

BUDGET = 115 * SECOND  # At an effort of 1.
ADAPTING = 0.25  # The share of it that is given to a bot that has a start.
OPENING = 0.005  # The share for the first random games.
STEPS = 100  # Of the progress bar.


def train(
    rules: Game | type[Game],
    effort: float = 1,
    seed: int = 0,
    against: Bot | str | None = None,
    start: TrainedBot | None = None,
    workers: int | None = None,
    executor: Executors = None,
) -> TrainedBot:
    """Let a bot teach itself a game. It takes a minute or two, and `effort=4` four times that.

    It learns by playing itself or, given `against`, a table of that bot. With `start`, it goes on
    from an earlier bot, in a quarter of the time. An interrupt returns the best so far.
    """
    if not is_number(effort) or not 0.001 <= effort <= 1000:
        raise ParameterError(f"effort must be a number from 0.001 to 1,000, not {effort!r}.")
    if start is not None and not isinstance(start, TrainedBot):
        raise ParameterError(f"start must come from pg.train or pg.load_bot, not {start!r:.80}.")
    if isinstance(against, list | tuple):
        raise ParameterError("against is one bot, which takes all the other seats.")
    rules, runner = as_rules(rules), Runner(whole_number(seed, "The seed"), workers, executor)
    if start is not None:
        seat_bots(rules, start)
    rival = None if against is None else seat_bots(rules, against)[0]
    training = Training(rules, effort, runner, rival, start)
    try:
        training.run()
    except KeyboardInterrupt as interrupt:
        if training.race is None:
            raise
        if CURRENT_JOB.get() is None:
            text = f"Interrupted: keeping the best bot so far. {interrupt}"
            warnings.warn(text.strip(), stacklevel=2)
        return training.bot(f"Training was stopped {training.done}% of the way through.")
    return training.bot()


class Training:
    """One training, from start to end. One that is `backstage` serves another question.

    It is then neither measured nor shown to the job, which waits for another kind of result.
    No seat takes an option that is `barred`.
    """

    def __init__(
        self,
        rules: Game,
        effort: float,
        runner: Runner,
        against: Bot | None = None,
        start: TrainedBot | None = None,
        backstage: bool = False,
        barred: frozenset[Option] = frozenset(),
    ) -> None:
        self.barred = barred
        self.rules, self.runner, self.against, self.start = rules, runner, against, start
        self.budget, self.backstage = BUDGET * effort * (ADAPTING if start else 1), backstage
        self.race: Race | None = None
        self.rows: list[Row] = []
        self.done = 0  # Steps.

    def run(self, title: str = "Training") -> None:
        def report() -> None:
            bar.update((done := min(STEPS - 1, int(STEPS * gym.spent / gym.budget))) - self.done)
            self.done = done
            if job := CURRENT_JOB.get():
                shown = self.race and not self.backstage
                partial = self.bot("It is still being trained.") if shown else None
                job.report(Progress(title, done, STEPS), partial)

        with progress_bar(STEPS, title, "%") as bar:
            gym = Gym(self.rules, self.runner, self.budget, report, self.against, self.barred)
            gym.find_aims(OPENING * self.budget)
            against = None if self.against is None else _entrant(gym, self.against)
            start = None if self.start is None else player_of(self.start)
            self.race = race = Race(
                gym, against, start, self._adviser(gym, against), not self.backstage
            )
            race.run()
            if not self.backstage:
                examiner = Examiner(gym, race.best)
                self.rows = examiner.rows
                examiner.examine(race.progress(), against, self._rival())

    def bot(self, note: str = "") -> TrainedBot:
        """Give the best bot so far."""
        assert self.race is not None
        gym = self.race.gym
        alone = gym.aims.together and self.against is None
        yardstick = "Wins" if alone else f"Wins against {self._rival()}"
        game: type = type(self.rules)
        origin = Origin(f"{self.rules!r:.200}", tuple(sorted(lineage(game))), yardstick)
        strength = Strength(self.rows, len(set(gym.aims.sides)), note)
        watching = Watching(self.rules, gym.prices)
        return TrainedBot(self.race.best, origin, strength, self.race.curve, watching)

    def _adviser(self, gym: Gym, against: Entrant | None) -> Adviser | None:
        """Let the pupil start from its rival's choices, if a saved bot could find that again."""
        if not isinstance(against, Outsider) or against.bot is random_bot:
            return None
        names = [name for name, bot in own_bots(type(self.rules)).items() if bot is against.bot]
        if not names and not self.backstage:
            return None
        bot = names[0] if names else against.bot
        return Adviser(bot, against.price, gym.moves / self.rules.players)

    def _rival(self) -> str:
        return "random play" if self.against is None else f"the {bot_name(self.against)} bot"


def _entrant(gym: Gym, bot: Bot) -> Entrant:
    return player_of(bot) if isinstance(bot, TrainedBot) else gym.outsider(bot)
