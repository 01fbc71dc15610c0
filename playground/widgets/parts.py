"""Small pieces that the cards of the workbench are built from."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import ipywidgets as w

from playground.drawing.colours import seat_colour
from playground.drawing.scene import escape
from playground.engine.decisions import labels
from playground.engine.game import Game, seat_name


def card(area: str, *children: Any) -> Any:
    return w.VBox(children).add_class("pg-card").add_class(f"pg-area-{area}")


def row(*children: Any) -> Any:
    return w.HBox(children).add_class("pg-row")


def title(text: str) -> Any:
    return w.HTML(f'<span class="pg-title">{text}</span>').add_class("pg-grow")


def hint(text: str) -> Any:
    return w.HTML(f'<span class="pg-empty">{text}</span>').add_class("pg-param")


def button(label: str, tip: str, action: Callable[[], object], icon: str = "") -> Any:
    widget = w.Button(description=label, tooltip=tip, icon=icon)
    widget.on_click(lambda _: action())
    return widget


def offer(dropdown: Any, options: Sequence[Any], value: Any) -> None:
    """Fill a dropdown, leaving it alone if nothing has changed."""
    if dropdown.options != tuple(options):
        dropdown.options = tuple(options)
    dropdown.value = value


def error_html(text: str) -> str:
    return f'<div class="pg-notice"><pre class="pg-error">{escape(text)}</pre></div>'


def option_buttons(options: Sequence[Any]) -> str:
    named = enumerate(labels(options))
    return "".join(f'<button data-option="{n}">{escape(label)}</button>' for n, label in named)


def seat_tag(rules: Game, seat: int) -> str:
    """Write a seat's name after a dot of its colour."""
    dot = f'<span class="pg-dot" style="background:{escape(seat_colour(rules, seat))}"></span>'
    return f"{dot}<b>{escape(seat_name(rules, seat))}</b>"


def descendants(widget: Any) -> Iterator[Any]:
    """Yield the widgets inside one, with their layouts and styles."""
    inner = [getattr(widget, name, None) for name in ("layout", "style")]
    for child in (*getattr(widget, "children", ()), *filter(None, inner)):
        yield from descendants(child)
        yield child
