"""Pasted orders, turned into the answers that clicking would have given."""

from __future__ import annotations

from playground.games.diplomacy.entry.menus import AutumnMenu, Menu, Question
from playground.games.diplomacy.orders.notation import Line, notation_of
from playground.games.diplomacy.orders.order import Draft, Order


def paste(menu: Menu, draft: Draft, text: str) -> tuple[list[str], list[str]]:
    """Give the moves for the lines that make legal orders, and a remark on each of the others."""
    lines, remarks, done = _own_lines(menu, text)
    given, begun, moves = list(draft.orders), draft.clicks, []
    lines.sort(key=lambda line: menu.clicks(line[1])[: len(begun)] != begun)
    for line, order in lines:
        clicks = menu.clicks(order)
        walked = _walk(menu, given, clicks, len(begun))
        if not walked:
            remarks.append(f"{line} is void, since {menu.refusal(given, order)}.")
        elif clicks[: len(begun)] != begun:
            remarks.append(f"{line} must wait for the order begun: {', '.join(begun)}.")
        else:
            given.append(walked[0])
            moves += walked[1]
            begun = ()
    step = menu.step(given, begun)
    if isinstance(step, Question) and "done" in step.options:
        if done:
            moves.append("done")
        elif moves:
            remarks.append('Give more orders, or answer "done".')
    return moves, list(dict.fromkeys(remarks))


def _own_lines(menu: Menu, text: str) -> tuple[list[tuple[Line, Order]], list[str], bool]:
    """Read the power's orders, remark on the other lines, and tell whether one says "done"."""
    lines, remarks, done = [], [], False
    for line in notation_of(menu.map).lines(text, menu.power, menu.bare):
        if line.text.lower() in ("done", "waive"):
            done = done or line.power == menu.power
        elif line.power and line.power != menu.power:
            remarks.append(
                f"{line.power.title()}'s orders are left out: you are {menu.power.title()}."
            )
        elif line.fault or not line.order:
            remarks.append(line.complaint())
        else:
            lines.append((line, line.order))
    if isinstance(menu, AutumnMenu):  # There, the first orders listed count.
        return lines, remarks, done
    _, strays = menu.position.assign({menu.power: [order for _, order in lines]}, "hold")
    twice = {menu.label(stray.order): stray.void for stray in strays if menu.label(stray.order)}
    remarks += [
        f"{line} is void, since {twice[menu.label(o)]}."
        for line, o in lines
        if menu.label(o) in twice
    ]
    return [(line, o) for line, o in lines if menu.label(o) not in twice], remarks, done


def _walk(
    menu: Menu, given: list[Order], clicks: tuple[str, ...], made: int = 0
) -> tuple[Order, list[str]] | None:
    """Follow clicks through a menu. Give the order, and the real choices after `made`."""
    moves = []
    for depth, click in enumerate(clicks):
        step = menu.step(given, clicks[:depth])
        if not isinstance(step, Question) or click not in step.options:
            return None
        if len(step.options) > 1 and depth >= made:
            moves.append(click)
    order = menu.step(given, clicks)
    return (order, moves) if isinstance(order, Order) else None
