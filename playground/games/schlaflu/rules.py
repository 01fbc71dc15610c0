"""The rules of Schlaflu."""

import math
from typing import ClassVar

import playground as pg
from playground.games.schlaflu.bot import builder_bot, rusher_bot
from playground.games.schlaflu.land import Chain, Walls, fixed_land, new_land
from playground.games.schlaflu.news import News
from playground.games.schlaflu.state import Figure, Pawns, SchlafluState


class Schlaflu(SchlafluState):
    """Pawns never move: they replicate, to form figures that score.

    Two players draw a new board for each game. On your turn, add one pawn, or use your Schlaflu
    or your Bombe. When a player is blocked, the figures on the board decide who wins.
    """

    bots: ClassVar = {"builder": builder_bot, "rusher": rusher_bot}
    presets: ClassVar = {
        "as_written": {},
        "old_rules": {"bombs": "unlimited", "blast": "one"},
        "playable": {"end_when": "both"},
    }

    def setup(self) -> None:
        drawn = self.board == "random"
        self.land = new_land(self.cells, self.roll(10**9)) if drawn else fixed_land(self.board)
        self.pawns = {}
        self.takers = {}
        self.walls = frozenset()
        self.craters = set()
        self.landed = [False, False]
        self.schlaflus_left = [self.schlaflus, self.schlaflus]
        self.bombs_used = [0, 0]
        self.must_bomb = False
        self.acting = 0
        self.last_cell = None

    def turn(self, player: int) -> None:
        self.acting = player
        if not self.landed[player]:
            self.landing(player)
        elif self.must_bomb:
            self.bomb(player)
        else:
            moves = self.targets(player)
            if self.has_schlaflu(player):
                moves.append("Schlaflu")
            if not moves:
                return self.hand_over(player)  # An arranged position may begin with a block.
            if self.bomb_targets(player):
                moves.append("Bombe")
            prompt = "Add a pawn to a cell, or use any Schlaflu (a wall) or Bombe you have"
            self.make(player, self.choose(player, moves, prompt))
        self.hand_over(1 - player)

    def make(self, player: int, move: str) -> None:
        pawns = self.pawns.get(move, ())
        if move == "Schlaflu":
            self.schlaflu(player)
        elif move == "Bombe":
            self.bomb(player)
        elif len(pawns) == self.cell_capacity:
            self.spy(player, move)
        elif len(pawns) == 1 and move in self.chained(pawns[0]):
            self.chain_break(player, move)
        elif player in pawns:
            self.replicate(player, move)
        else:
            self.spread(player, move)

    @pg.rule
    def landing(self, player: int) -> None:
        """Each player begins by putting a pawn on a cell of the rim.

        Assumed: Pink starts, and Red may land on the same cell.
        """
        self.landed[player] = True
        cell = self.choose(player, self.land.rim, "Put your first pawn on a cell at the edge")
        self.add_pawn(player, player, cell, "{player} lands on {cell}{news}.")

    @pg.rule
    def replicate(self, player: int, cell: str) -> None:
        """Add a pawn to a cell where you have an unchained one. {cell_capacity} pawns fill it."""
        self.add_pawn(player, player, cell, "{player} replicates into {cell}{news}.")

    @pg.rule
    def spread(self, player: int, cell: str) -> None:
        """Or add a pawn next to a cell where you have one, if that cell holds no figure.

        You cannot cross a wall, nor lay the last pawn of a cell against enemies alone.

        Assumed: nobody enters a crater.
        """
        self.add_pawn(player, player, cell, "{player} spreads to {cell}{news}.")

    @pg.rule
    def chain_break(self, player: int, cell: str) -> None:
        """Spreading into your own Chain breaks it there. Pieces that are long enough still count.

        Assumed: an enemy may break it too.
        """
        self.spread(player, cell)

    @pg.rule
    def spy(self, player: int, cell: str) -> None:
        """In ZamZam's variant, you may put a pawn on an enemy Star: a Spy, worth {spy_points}.

        Assumed: it gets there by spreading, and stays frozen. A Star keeps its points, and has room
        for one Spy.
        """
        self.add_pawn(player, player, cell, "{player} slips into the Star on {cell}{news}.")

    def add_pawn(self, player: int, colour: int, cell: str, story: str) -> None:
        news = News(self, player, self.pawns.copy(), self.walls)
        pawns = self.pawns[cell] = (*self.pawns.get(cell, ()), colour)
        self.last_cell = cell
        if len(pawns) == self.cell_capacity and 1 - colour in pawns:
            self.takers[cell] = player
        self.say(story, player=player, colour=colour, cell=cell, news=news)

    def targets(self, player: int) -> list[str]:
        """List the cells where a player may add a pawn."""
        near, full = self.land.neighbours(self.walls), self.cell_capacity
        reach, lone, shut = [], [], [*self.craters]
        may_spy, may_enter = self.zamzam_spy, self.sadaka_entry
        for cell, here in self.pawns.items():
            count = len(here)
            if count >= full:
                if not may_spy or count > full or player in here:
                    shut.append(cell)
            elif player not in here:
                if count == full - 1 and not may_enter:
                    shut.append(cell)
            elif count > 1:
                reach.append(cell)
            else:
                lone.append(cell)
        for chain in self.lines(lone, self.chain_walls()):
            for cell in chain:
                lone.remove(cell)
        reach += lone
        for cell in reach.copy():
            reach += near[cell]
        if not self.enemy_breaks_chain:
            shut += self.chained(1 - player)
        return sorted(set(reach).difference(shut), key=self.land.bits.__getitem__)

    @pg.rule
    def schlaflu(self, player: int) -> None:
        """Wall a border against both players. You may then drop a pawn of either colour anywhere.

        The cell needs room, but may hold any enemies. Each player has {schlaflus} of these.

        Assumed: any border without a wall will do, and a crater takes no pawn.
        """
        self.schlaflus_left[player] -= 1
        near = self.land.neighbours(self.walls)
        cells = [cell for cell in near if near[cell]]
        a = self.choose(player, cells, "Build a wall between two cells: pick the first")
        b = self.choose(player, near[a], "Pick the cell on the other side of the wall", about=a)
        news = News(self, player, self.pawns.copy(), self.walls)
        self.walls |= {frozenset((a, b))}
        self.say("{player} walls {a} off from {b} with a Schlaflu{news}.", a=a, b=b, news=news)
        roomy = [
            cell
            for cell in self.land.cells
            if len(self.pawns.get(cell, ())) < self.cell_capacity and cell not in self.craters
        ]
        colours = [*self.names, "none"] if roomy else ["none"]
        colour = self.choose(player, colours, "You may now drop a pawn anywhere: of which colour?")
        if colour != "none":
            cell = self.choose(player, roomy, f"Drop the {colour} pawn on any cell with room")
            story = "{player} drops a {colour:seat} pawn on {cell}{news}."
            self.add_pawn(player, self.names.index(colour), cell, story)

    def has_schlaflu(self, player: int) -> bool:
        return self.schlaflus_left[player] > 0 and any(self.land.neighbours(self.walls).values())

    @pg.rule
    def bomb(self, player: int) -> None:
        """Blow up a Star. It and its neighbours ({blast}) are emptied for good: they are craters.

        Bombes for each player: {bombs}. Using one is never compulsory.

        Assumed: the Star may be anyone's, and walls give no shelter.
        """
        prompt = "Pick a Star (a full cell of one colour) to blow up for good"
        star = self.choose(player, self.bomb_targets(player), prompt)
        self.bombs_used[player] += 1
        self.must_bomb = False
        around = [cell for cell in self.land.touching[star] if cell not in self.craters]
        if self.blast == "one" and around:
            prompt = "Pick a cell next to the Star, to blow up with it"
            around = [self.choose(player, around, prompt, about=star)]
        news = News(self, player, self.pawns.copy(), self.walls)
        for cell in (star, *around):
            self.pawns.pop(cell, None)
            self.craters.add(cell)
        self.last_cell = star
        self.say("{player} sets off a Bombe on {star}{news}.", star=star, news=news)

    def hand_over(self, player: int) -> None:
        """Give the next turn to a player. Stopping and passing are not turns."""
        for seat in (player, 1 - player) if self.end_when == "both" else (player,):
            if not self.is_blocked(seat) or self.blocked(seat):
                if seat != self.next_player:
                    self.next_player = seat
                return
        scores = [self.score(0), self.score(1)]
        self.say("The final score is Pink {pink}, Red {red}.", pink=scores[0], red=scores[1])
        self.end("blocked", winners=[s for s in (0, 1) if scores[s] > scores[1 - s]])

    def is_blocked(self, player: int) -> bool:
        for here in reversed(self.pawns.values()):  # Most often, a recent pawn can replicate.
            if player in here and 1 < len(here) < self.cell_capacity:
                return False
        return self.landed[player] and not self.has_schlaflu(player) and not self.targets(player)

    @pg.rule
    def blocked(self, player: int) -> bool:
        """With no pawn to add and no Schlaflu left, you are blocked, and the game ends.

        The higher score wins, whoever is blocked.

        Assumed: this is tested as your turn would start. You may go on by bombing. Level scores
        are a draw.
        """
        self.acting = player
        give_up = "stop" if self.end_when == "one" else "pass"
        moves = ["Bombe", give_up] if self.bomb_targets(player) else [give_up]
        if give_up == "stop":
            prompt = "You cannot add a pawn: use a Bombe, or stop and end the game?"
        else:
            prompt = "You cannot add a pawn: use a Bombe, or pass?"
        self.must_bomb = self.choose(player, moves, prompt) == "Bombe"
        if not self.must_bomb:
            self.say(
                "{player} is blocked" + (", and passes." if give_up == "pass" else "."),
                player=player,
            )
        return self.must_bomb

    def figures(self, pawns: Pawns | None = None, walls: Walls | None = None) -> list[Figure]:
        pawns, full = self.pawns if pawns is None else pawns, self.cell_capacity
        walls = self.chain_walls(walls)
        found = [self.chain(s, c, walls) for s in (0, 1) for c in self.chains(s, pawns, walls)]
        for cell, here in pawns.items():
            if len(here) >= full:
                pure = here.count(here[0]) >= full
                found.append(self.star(cell, here) if pure else self.mixed(cell, here))
                found += [Figure("Spy", spy, (cell,), self.spy_points) for spy in here[full:]]
        return found

    @pg.rule
    def star(self, cell: str, pawns: tuple[int, ...]) -> Figure:
        """A full cell of one colour is a Star, worth {star_points} to that colour."""
        return Figure("Star", pawns[0], (cell,), self.star_points)

    @pg.rule
    def mixed(self, cell: str, pawns: tuple[int, ...]) -> Figure:
        """A full cell of two colours goes to the player who laid its last pawn.

        Assumed: it is worth {uneven_points}, or {even_points} if the colours are even.
        """
        points = self.even_points if pawns.count(0) == pawns.count(1) else self.uneven_points
        return Figure("Mixed", self.takers.get(cell, pawns[-1]), (cell,), points)

    @pg.rule
    def chain(self, player: int, cells: Chain, walls: Walls) -> Figure:
        """A line of {chain_min} or more cells, each with one pawn of yours alone, is a Chain.

        It scores its length {chain_offset:+}, and its pawns cannot replicate. The longest line is
        imposed. In Collet's variant, a Chain whose ends touch scores 1 more.

        Assumed: it neither forks nor crosses a wall. Of equal lines, the first in the order of the
        cells is taken; the pawns left over may form other Chains.
        """
        closed = self.collet_loop and self.land.is_loop(cells, walls)
        points = len(cells) + self.chain_offset + closed
        return Figure("Loop" if closed else "Chain", player, cells, points)

    def chains(self, player: int, pawns: Pawns, walls: Walls) -> list[Chain]:
        alone = (player,)
        return self.lines([cell for cell, here in pawns.items() if here == alone], walls)

    def lines(self, lone: list[str], walls: Walls) -> list[Chain]:
        """Find the Chains among some lone pawns of one colour."""
        if len(lone) < self.chain_min:
            return []
        lines = self.land.chains(
            sum(map(self.land.bits.__getitem__, lone)), walls, self.collet_loop
        )
        return [line for line in lines if len(line) >= self.chain_min]

    def chained(self, player: int) -> tuple[str, ...]:
        return sum(self.chains(player, self.pawns, self.chain_walls()), ())

    def chain_walls(self, walls: Walls | None = None) -> Walls:
        return frozenset() if not self.wall_cuts_chain else self.walls if walls is None else walls

    def outlook(self, player: int) -> float:
        """Judge a position for the bots: points, figures under way, room, and moves in reserve."""
        worth, full = float(self.score(player)), self.cell_capacity
        for here in self.pawns.values():
            if 1 < len(here) < full and 1 - player not in here:
                worth += 0.75 * self.star_points * len(here) / full
            elif len(here) == full - 1 and player == self.acting and player in here:
                worth += self.uneven_points  # The last pawn of a mixed cell goes to who moves next.
        worth += 3 * math.sqrt(len(self.targets(player)))
        return worth + 6 * self.schlaflus_left[player] - 6 * self.bombs_used[player]

    def picture(self) -> pg.Scene:
        from playground.games.schlaflu.picture import draw

        return draw(self)
