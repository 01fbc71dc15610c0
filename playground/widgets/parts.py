"""Small pieces that the cards of the workbench are built from."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import ipywidgets as w
from markupsafe import Markup

from playground.drawing.scene import Scene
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


def refill(widget: w.Widget, options: Sequence[Any], default: Any) -> None:
    """Give a list other choices, keeping what is picked if it is still among them."""
    picked, values = widget.value, [o[1] if isinstance(o, tuple) else o for o in options]
    if isinstance(picked, tuple):
        offer(widget, options, tuple(x for x in picked if x in values) or default)
    else:
        offer(widget, options, picked if picked in values else default)


def hide(widget: w.Widget, hidden: bool = True) -> None:
    (widget.add_class if hidden else widget.remove_class)("pg-hidden")


def page(*children: w.Widget) -> w.Box:
    """Make the page of a tab: rows of controls, over a panel that scrolls."""
    return w.VBox(children).add_class("pg-page")


def close_all(*roots: w.Widget) -> None:
    for widget in [*(inner for root in roots for inner in descendants(root)), *roots]:
        widget.close()


def svg(scene: Scene, options: Sequence[Any] = ()) -> Markup:
    return Markup(scene.svg(options))


def descendants(widget: w.Widget) -> Iterator[w.Widget]:
    """Yield the widgets inside one, with their layouts and styles."""
    inner = [getattr(widget, name, None) for name in ("layout", "style")]
    for child in (*getattr(widget, "children", ()), *filter(None, inner)):
        yield from descendants(child)
        yield child
