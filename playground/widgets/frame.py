"""A workbench or studio in a notebook: live while its kernel runs, and then a still picture."""

from __future__ import annotations

import asyncio
import secrets
from collections.abc import Callable
from typing import Any

import anywidget
import ipywidgets as w
import traitlets
from IPython.display import display, update_display

from playground.markup import html
from playground.widgets.panel import STATIC

SETTLE = 0.3  # Seconds without a change after which the still is drawn again.


class Frame(anywidget.AnyWidget):
    """Shows nothing. It brings the style sheet, and `frame.js` for the box that it is in."""

    _esm = (STATIC / "frame.js").read_text(encoding="utf-8")
    _css = (STATIC / "workbench.css").read_text(encoding="utf-8")
    tag = traitlets.Unicode().tag(sync=True)  # Marks the output that holds the still.
    still = traitlets.Unicode().tag(sync=True)

    def download(self, name: str, content: bytes) -> None:
        self.send({"name": name}, [content])


class Framed(w.VBox):  # type: ignore[misc]
    """A box that is displayed as two outputs, of which a style rule shows one.

    A widget with no kernel shows only an error, whatever else its own output holds.
    """

    def __init__(self) -> None:
        super().__init__()
        self.add_class("pg-workbench")
        self._frame = Frame().add_class("pg-frame")
        self._frame.on_msg(lambda *_: self._opened_in_browser())
        self._is_watched, self._redraws = False, 0

    def _still(self) -> str:
        raise NotImplementedError

    def _changed(self) -> None:
        """Have the still follow. With no browser it stays, so that a notebook's run repeats."""
        self._redraws += 1
        redraws = self._redraws

        def update() -> None:
            if redraws == self._redraws and self.comm is not None:
                output = self._still_output()
                if output["obj"]["text/html"] != self._frame.still:
                    self._frame.still = output["obj"]["text/html"]
                    update_display(**output)

        if self._is_watched and self._frame.tag:
            later(SETTLE, update)

    def _opened_in_browser(self) -> None:
        self._is_watched = True
        self._changed()

    def _still_output(self) -> dict[str, Any]:
        data = {"text/plain": repr(self), "text/html": str(html("workbench.still", self._still()))}
        tag = self._frame.tag
        return {"obj": data, "raw": True, "display_id": tag, "metadata": {"playground": tag}}

    def _ipython_display_(self) -> None:
        self._frame.tag = self._frame.tag or secrets.token_hex(8)
        display({**super()._repr_mimebundle_(), "text/plain": ""}, raw=True)
        output = self._still_output()
        display(output.pop("obj"), **output)

    def _repr_mimebundle_(self, **kwargs: Any) -> dict[str, Any]:
        """Give both in one output, for whatever displays it without IPython's help."""
        still = {"text/plain": repr(self), "text/html": str(self._still())}
        return {**super()._repr_mimebundle_(**kwargs), **still}


def later(seconds: float, action: Callable[[], object]) -> bool:
    """Have the kernel do something in a moment. Tell whether there is an event loop to do it."""
    try:
        asyncio.get_running_loop().call_later(seconds, action)
    except RuntimeError:
        return False
    return True
