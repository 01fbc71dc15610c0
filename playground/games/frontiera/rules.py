"""The rules of Frontiera."""

from typing import Any, ClassVar

import playground as pg
from playground.games.frontiera.bank import LEVELS
from playground.games.frontiera.bot import settler_bot
from playground.games.frontiera.bout import CELLS, Bout, Games, every_card
from playground.games.frontiera.challenge import Challenge
from playground.games.frontiera.defis import Pattern, Quiz, Riddle
from playground.games.frontiera.duels import (
    Maze,
    Morpion,
    Race,
    best_squares,
    free_squares,
    line_made,
)
from playground.games.frontiera.land import Area, land_of, side_of
from playground.games.frontiera.state import FrontieraState


class Frontiera(FrontieraState):
    """Stake your territory on mini-games: alone to gain neutral cells, in a duel to take a rival's.

    People really play the mini-games, while bots roll against their skill. When the time is up,
    the largest territory wins.
    """

    defis: ClassVar[Games] = (Quiz, Pattern, Riddle)
    duels: ClassVar[Games] = (Race, Maze, Morpion)
    bots: ClassVar = {"settler": settler_bot}
    presets: ClassVar = {
        "as_written": {},
        "playable": {"start_cells": 4, "last_cell_safe": True, "win_multiplier": 1},
        "advised": {"last_cell_safe": True},
    }

    def setup(self) -> None:
        self.land = land_of(self.size)
        self.territories = self.board()
        self.bout = None
        self.settle()
        self.starter = self.next_player = self.first_player()

    @pg.rule
    def board(self) -> list[Area]:
        """The board has {size} by {size} cells, neutral at first. Each player camps on one side.

        Assumed: cells touch by their sides only. Seats are north, east, south and west; two
        players sit north and south.
        """
        return [0] * self.players

    @pg.rule("setup")
    def settle(self) -> None:
        """Each player starts with cells around their camp: as many as a die shows, or a set number.

        Assumed: going round, each takes the free cell nearest the middle of their side. Ties go to
        the cell nearer the edge, then to the one further clockwise.
        """
        rolled, seats = self.start_cells == "die", range(self.players)
        counts = [self.roll(6) if rolled else self.start_cells for _ in seats]
        queues = [iter(self.land.from_gate[side_of(seat, self.players)]) for seat in seats]
        for seat in [s for lap in range(6) for s in seats if lap < counts[s]]:
            while not (cell := self.land.bit[next(queues[seat])] & self.neutral()):
                continue
            self.territories[seat] |= cell
        if rolled:
            story = "{player} rolls a {count} and starts on {cells}."
        else:
            story = "{player} starts on {cells}."
        for seat in seats:
            self.say(story, player=seat, count=counts[seat], cells=self.cells(seat))

    @pg.rule
    def first_player(self) -> int:
        """The player with the fewest cells starts, and play goes clockwise.

        Assumed: ties are settled by lot.
        """
        counts = [area.bit_count() for area in self.territories]
        first = self.pick([seat for seat, count in enumerate(counts) if count == min(counts)])
        self.say("{player} plays first.", player=first)
        return first

    def turn(self, player: int) -> None:
        if self.territories[player]:
            self.defi_or_duel(player)
        if self.real_clock:
            self.overtime += (
                self.ask(player, pg.Stopwatch(self.seconds_per_turn)) - self.seconds_per_turn
            )
        if self.seconds_left() <= 0:
            self.clock()
        while not self.territories[self.next_player]:
            self.next_player = (self.next_player + 1) % self.players

    @pg.rule("choose")
    def defi_or_duel(self, player: int) -> None:
        """Before seeing a card, choose a défi, or a duel with a rival whose land touches yours.

        With no neutral cell left, it must be a duel.

        Assumed: you cannot pass, nor refuse a duel.
        """
        border = self.land.border(self.territories[player])
        moves: dict[str, int | None] = {"defi": None} if self.neutral() else {}
        for seat, area in enumerate(self.territories):
            if area & border and seat != player:
                moves["duel " + self.names[seat]] = seat
        prompt = "Play a mini-game: a solo défi for free cells, or a duel for a rival's"
        rival = moves[self.choose(player, [*moves], prompt)]
        bout, kind = self.cards(player, rival)
        if rival is None:
            self.stake(bout)
        game = kind(bout.level, self.roll(10**9), self.questions)  # Too late for a bot to foresee.
        if rival is not None:
            self.duel(bout, rival, game, border)
        elif self.defi_games(bout, game):
            self.defi_won(bout, border)
        else:
            self.defi_lost(bout)

    @pg.rule
    def cards(self, player: int, rival: int | None) -> tuple[Bout, type[Challenge]]:
        """Draw a défi card, or a duel card. It shows a number and a mini-game.

        What the mini-game holds is the only secret, until it starts.

        Assumed: the number (up to {max_stake} for a défi, {max_duel_stake} for a duel), the game
        and its difficulty are all drawn afresh, with even chances.
        """
        if rival is None:
            number, kind, level = self.pick(every_card(self.max_stake, self.defis))
        else:
            number, kind, level = self.pick(every_card(self.max_duel_stake, self.duels))
        self.bout = bout = Bout(player, rival, number, kind.__name__, level)
        return bout, kind

    @pg.rule
    def stake(self, bout: Bout) -> None:
        """Having seen your défi card, stake from one cell up to its number.

        Assumed: you cannot stake more than you own.
        """
        stakes = [*range(1, min(bout.number, self.score(bout.player)) + 1)]
        prompt = "Stake how many cells? Succeed to gain more; fail and you lose them"
        bout.stake = self.choose(bout.player, stakes, prompt)
        story = "{player} takes a défi ({game}, {level}) and stakes {stake}."
        self.say(story, game=bout.game, level=LEVELS[bout.level], stake=CELLS[bout.stake])

    @pg.rule
    def defi_games(self, bout: Bout, game: Challenge) -> bool:
        """A défi is a game for one: a quiz, a pattern to find again, or a riddle.

        Assumed: you have one try. A question has four answers; a pattern, 3, 5 or 7 lit squares.
        """
        return self.succeeds(bout, bout.player, game, self.ask(bout.player, game))

    def succeeds(self, bout: Bout, seat: int, game: Challenge, answer: Any) -> bool:
        """Judge a bot's roll, or a person's clicks."""
        if isinstance(answer, float):
            return self.bot_games(bout, seat, answer, self.defi_chance(seat, bout.level))
        story = "After {seconds:g} seconds, {player} {report}."
        self.say(
            story, player=seat, report=game.report(answer["clicks"]), seconds=answer["seconds"]
        )
        return game.succeeded(answer["clicks"])

    @pg.rule
    def bot_games(self, bout: Bout, seat: int, roll: float, chance: float) -> bool:
        """Bots roll instead of playing.

        Assumed: a medium défi succeeds with chance {success_chance}. Its odds are multiplied by
        the bot's skill, and by {difficulty_factor} if it is easy; a hard one divides them by that.
        Two bots never draw. They win a duel in proportion to their skills, raised to the power
        1/{difficulty_factor}, 1 or {difficulty_factor}, by difficulty.
        """
        bout.chance, success = chance, roll < chance
        story = "{player} {verb}, on a chance of {chance:.0%}."
        self.say(story, player=seat, verb="succeeds" if success else "fails", chance=chance)
        return success

    @pg.rule
    def defi_won(self, bout: Bout, border: Area) -> None:
        """Succeed, and you gain {win_multiplier} times your stake in neutral cells.

        Assumed: you keep the stake. Pick the cells one by one, next to your territory if you can.
        """
        bout.outcome, neutral = "won", self.neutral()
        count = min(self.win_multiplier * bout.stake, neutral.bit_count())
        self.take(bout, bout.player, neutral, count, border if self.adjacent_gains else neutral)
        self.say("{player} gains {cells}.", cells=bout.cells)

    @pg.rule
    def defi_lost(self, bout: Bout) -> None:
        """Fail, and the cells that you staked turn neutral.

        Assumed: you pick them one by one, even if that splits your territory.
        """
        bout.outcome, player, mine = "lost", bout.player, self.cells(bout.player)
        for left in range(min(bout.stake, len(mine) - self.last_cell_safe), 0, -1):
            prompt = f"You failed: pick {CELLS[left]} of yours to give up"
            cell = self.choose(player, mine.copy(), prompt, "give")
            mine.remove(cell)
            self.territories[player] ^= self.land.bit[cell]
            bout.cells.append(cell)
        story = "{player} gives up {cells}." if bout.cells else "{player} keeps their last cell."
        self.say(story, cells=bout.cells)
        if not mine:
            self.elimination(player)

    @pg.rule
    def duel(self, bout: Bout, rival: int, game: Challenge, border: Area) -> None:
        """Each side stakes the card's number, or all they have. The winner takes the other's stake.

        Assumed: the winner picks the cells one by one, next to their own if they can. After a
        draw, nothing moves.
        """
        player, bout.stake = bout.player, bout.number
        if self.short_stake == "matched":
            bout.stake = min(bout.number, self.score(player), self.score(rival))
        story = "{player} challenges {rival:seat} to a duel ({game}, {level}) for {stake}."
        self.say(
            story, rival=rival, game=bout.game, level=LEVELS[bout.level], stake=CELLS[bout.stake]
        )
        lead = self.duel_games(bout, (player, rival), game)
        bout.outcome = "won" if lead > 0 else "lost" if lead else "drawn"
        if not lead:
            return self.say("The duel is drawn.")
        winner, loser = (player, rival) if lead > 0 else (rival, player)
        border = border if lead > 0 else self.land.border(self.territories[rival])
        self.take(bout, winner, self.territories[loser], min(bout.stake, self.score(loser)), border)
        story = "{player} wins the duel, and takes {cells} from {loser:seat}."
        self.say(story, player=winner, cells=bout.cells, loser=loser)
        if not self.territories[loser]:
            self.elimination(loser)

    @pg.rule
    def duel_games(self, bout: Bout, seats: tuple[int, int], game: Challenge) -> int:
        """A duel is a game for two: a race at sums, a maze, or noughts and crosses.

        Assumed: each plays the same race or maze unseen. More right sums or fewer steps win, then
        speed. Against a bot, which rolls as for a défi, a person must be faultless; if both or
        neither succeed, it is a draw. At noughts and crosses the challenger starts.
        """
        if isinstance(game, Morpion):
            return self.morpion(bout, seats, game)
        with self.together():
            first, second = self.ask(seats[0], game), self.ask(seats[1], game)
        if isinstance(first, float) and isinstance(second, float):
            return self.bot_duel(bout, seats, first)
        lead = self.succeeds(bout, seats[0], game, first) - self.succeeds(
            bout, seats[1], game, second
        )
        if isinstance(first, float) or isinstance(second, float):
            return lead
        mine, theirs = ((game.merit(a["clicks"]), -a["seconds"]) for a in (first, second))
        return (mine > theirs) - (mine < theirs)

    def bot_duel(self, bout: Bout, seats: tuple[int, int], roll: float) -> int:
        return (
            1 if self.bot_games(bout, seats[0], roll, self.duel_chance(*seats, bout.level)) else -1
        )

    def morpion(self, bout: Bout, seats: tuple[int, int], game: Morpion) -> int:
        """Take turns to mark. Against a person, a bot finds a best move with its défi chance."""
        rolls = 0
        while free := free_squares(game.marks):
            seat = seats[len(game.marks) % 2]
            answer = self.ask(seat, game)
            if not isinstance(answer, float):
                game.marks += (answer["clicks"][0],)
            elif (rolls := rolls + 1) == 2 and len(game.marks) == 1:
                return self.bot_duel(bout, seats, answer)  # Both have turned out to be bots.
            else:
                sharp = answer < self.defi_chance(seat, bout.level)
                game.marks += (self.pick(best_squares(game.marks) if sharp else free),)
        self.last_morpion = bout, game.marks
        if not (line := line_made(game.marks)):
            return 0
        self.say("{player} lines up {line}.", player=seat, line=line)
        return 1 if seat == seats[0] else -1

    def take(self, bout: Bout, seat: int, pool: Area, count: int, border: Area) -> None:
        """Let a seat pick cells from a pool, among those on its border if there are any."""
        land, territories = self.land, self.territories
        for left in range(count, 0, -1):
            prompt = f"You won: pick {CELLS[left]} to add to your land"
            cell = self.choose(seat, land.cells(border & pool or pool), prompt, "take")
            bit = land.bit[cell]
            if bout.rival is not None:
                territories[bout.player if seat == bout.rival else bout.rival] ^= bit
            territories[seat] |= bit
            pool, border = pool ^ bit, border | land.near[cell]
            bout.cells.append(cell)

    @pg.rule
    def elimination(self, player: int) -> None:
        """A player with no cell left is out.

        Assumed: the source only implies it. Their turns are skipped, and cost no time.
        """
        self.say("{player} has no cell left, and is out.", player=player)
        if len(left := [seat for seat, area in enumerate(self.territories) if area]) == 1:
            self.knockout(left[0])

    @pg.rule
    def knockout(self, player: int) -> None:
        """The last player left owns the whole board, and wins by a knockout."""
        self.territories[player] |= self.neutral()
        self.say("Knockout! The whole board is {player}'s.", player=player)
        self.end("knockout", winners=[player])

    @pg.rule
    def clock(self) -> None:
        """After {minutes} minutes, the turn is played out, and whoever has the most cells wins.

        Assumed: each turn costs {seconds_per_turn} seconds, however long it really took, unless
        `real_clock` is on. Players who are level share the win.
        """
        counts = [area.bit_count() for area in self.territories]
        tally = [f"{name} {count}" for name, count in zip(self.names, counts, strict=False)]
        self.say("Time is up: {tally}.", tally=tally)
        self.end("time_up", winners=[s for s, count in enumerate(counts) if count == max(counts)])

    def picture(self) -> pg.Scene:
        from playground.games.frontiera.picture import draw

        return draw(self)
