"""Small pieces that the cards of the workbench are built from."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

import ipywidgets as w
from markupsafe import Markup

from playground.drawing.scene import Scene
from playground.engine.errors import PlaygroundError
from playground.markup import html


def card(area: str, *children: w.Widget) -> w.Box:
    return w.VBox(children).add_class("pg-card").add_class(f"pg-area-{area}")


def row(*children: w.Widget) -> w.Box:
    return w.HBox(children).add_class("pg-row")


def title(text: str) -> w.HTML:
    return w.HTML(html("workbench.span", text, "title")).add_class("pg-grow")


def hint(text: str) -> w.HTML:
    return w.HTML(html("workbench.span", text, "empty")).add_class("pg-param")


def button(label: str, tip: str, action: Callable[[], object], icon: str = "") -> w.Button:
    widget = w.Button(description=label, tooltip=tip, icon=icon)
    widget.on_click(lambda _: action())
    return widget


def offer(dropdown: w.Dropdown, options: Sequence[Any], value: Any) -> None:
    """Fill a dropdown, leaving it alone if nothing has changed."""
    if dropdown.options != tuple(options):
        dropdown.options = tuple(options)
    dropdown.value = value


def ask_before_replacing(path: Path, ours: set[Path], error: type[PlaygroundError]) -> None:
    """Refuse, once, to write over a file that this widget has neither opened nor saved."""
    known = path in ours
    ours.add(path)
    if not known and path.exists():
        raise error(f"{path} exists. Press the button again to replace it.")


def svg(scene: Scene, options: Sequence[Any] = ()) -> Markup:
    return Markup(scene.svg(options))


def descendants(widget: w.Widget) -> Iterator[w.Widget]:
    """Yield the widgets inside one, with their layouts and styles."""
    inner = [getattr(widget, name, None) for name in ("layout", "style")]
    for child in (*getattr(widget, "children", ()), *filter(None, inner)):
        yield from descendants(child)
        yield child
