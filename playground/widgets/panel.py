"""The widgets with JavaScript of their own: clickable HTML, and the timeline."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import anywidget
import traitlets
from markupsafe import Markup

STATIC = Path(__file__).parent / "static"


class Panel(anywidget.AnyWidget):
    """Shows `html`. Pressing an element with a `data-NAME` of a known kind calls `on_click`.

    Elements with `data-stop` are marked as before, at or after `cursor` without a redraw.
    Changing an input with a `data-cell` calls `on_edit`.
    """

    _esm = (STATIC / "panel.js").read_text(encoding="utf-8")
    html = traitlets.Unicode().tag(sync=True)
    cursor = traitlets.Int().tag(sync=True)
    stamp = traitlets.Int().tag(sync=True)  # A click on an older drawing is dropped.

    def __init__(
        self,
        name: str,
        on_click: Callable[[str, int], object] | None = None,
        on_edit: Callable[[str, str], object] | None = None,
    ) -> None:
        super().__init__()
        self.add_class("pg-panel").add_class(f"pg-{name}")
        self._on_click, self._on_edit, self._about = on_click, on_edit, object()
        self.on_msg(self._clicked)

    def show(self, *parts: str, about: object = None) -> None:
        """Show some pieces of markup. Plain text among them stays text.

        The same markup `about` something else, such as the next position, is a new drawing.
        """
        html = str(Markup().join(parts))
        if html != self.html or (html and about is not self._about):
            with self.hold_sync():
                self.html, self.stamp, self._about = html, self.stamp + 1, about

    def _clicked(self, panel: Any, message: dict[str, Any], buffers: Any) -> None:
        if self._on_edit and "cell" in message:
            self._on_edit(message["cell"], message["text"])
        elif self._on_click and message.get("stamp") == self.stamp:
            self._on_click(message["kind"], int(message["value"]))


class Timeline(anywidget.AnyWidget):
    """A slider from 0 to `last`, which calls `on_move` when a person moves it."""

    _esm = (STATIC / "timeline.js").read_text(encoding="utf-8")
    last = traitlets.Int().tag(sync=True)
    position = traitlets.Int().tag(sync=True)
    disabled = traitlets.Bool().tag(sync=True)

    def __init__(self, on_move: Callable[[int], object]) -> None:
        super().__init__()
        self.add_class("pg-timeline").add_class("pg-grow")
        self.on_msg(lambda _, message, buffers: on_move(int(message["position"])))
