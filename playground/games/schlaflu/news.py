"""The words for the figures that a move makes and breaks."""

from collections import Counter
from dataclasses import dataclass

from playground.games.schlaflu.land import Walls
from playground.games.schlaflu.state import Figure, Pawns, SchlafluState, total

NOUNS = {"Star": ("Star", "Stars"), "Mixed": ("mixed cell", "mixed cells"), "Spy": ("Spy", "Spies")}


@dataclass
class News:
    """What a move did to the figures. It is worked out only if somebody reads the story."""

    game: SchlafluState
    mover: int
    pawns: Pawns  # As they were before the move.
    walls: Walls

    def __str__(self) -> str:
        before, after = self.game.figures(self.pawns, self.walls), self.game.figures()
        gone, made = [f for f in before if f not in after], [f for f in after if f not in before]
        deeds = self._destroyed([figure for figure in gone if len(figure.cells) == 1])
        for old in (figure for figure in gone if len(figure.cells) > 1):
            heirs = [f for f in made if f.owner == old.owner and set(f.cells) & set(old.cells)]
            made = [figure for figure in made if figure not in heirs]
            deeds.append(self._undone(old, heirs))
        deeds += map(self._done, made)
        if not deeds:
            return ""
        scores = [total(after, seat) for seat in (0, 1)]
        gains = [scores[seat] - total(before, seat) for seat in (0, 1)]
        rival = 1 - self.mover
        news = [f"{gains[self.mover]:+}"] if gains[self.mover] else []
        if gains[rival]:
            news.append(f"{self.game.names[rival]} {gains[rival]:+}")
        told = ", ".join(["", *deeds[:-1]]) + f" and {deeds[-1]}"
        return f"{told}: {', '.join([*news, f'{scores[0]}-{scores[1]}'])}"

    def _whose(self, owner: int) -> str:
        return "their own" if owner == self.mover else f"{self.game.names[owner]}'s"

    def _destroyed(self, figures: list[Figure]) -> list[str]:
        losses = []
        for (owner, kind), count in Counter((f.owner, f.kind) for f in figures).items():
            one, several = NOUNS[kind]
            whose = self._whose(owner)
            losses.append(f"{whose} {one}" if count == 1 else f"{count} of {whose} {several}")
        return [f"destroys {' plus '.join(losses)}"] if losses else []

    def _undone(self, old: Figure, heirs: list[Figure]) -> str:
        whose = self._whose(old.owner)
        sizes = " and ".join(str(len(heir.cells)) for heir in heirs)
        if heirs and max(len(heir.cells) for heir in heirs) > len(old.cells):
            shape = "a Loop of " if heirs[0].kind == "Loop" else ""
            return f"extends {whose.removesuffix(' own')} {old.kind} to {shape}{sizes}"
        if [len(heir.cells) for heir in heirs] == [len(old.cells)]:
            return f"redraws {whose.removesuffix(' own')} {old.kind}"
        return f"cuts {whose} {old.kind} to {sizes}" if heirs else f"breaks {whose} {old.kind}"

    def _done(self, new: Figure) -> str:
        gift = "" if new.owner == self.mover else f" for {self.game.names[new.owner]}"
        if new.kind == "Mixed":
            pawns = self.game.pawns[new.cells[0]]
            return f"takes the cell, {pawns.count(new.owner)} to {pawns.count(1 - new.owner)}"
        if new.kind in ("Chain", "Loop"):
            return f"forms a {new.kind} of {len(new.cells)}{gift}"
        return f"completes a Star{gift}" if new.kind == "Star" else "plants a Spy"
