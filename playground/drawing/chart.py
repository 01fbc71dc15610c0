"""Charts, as matplotlib figures that show themselves. They leave pyplot's global state alone."""

from __future__ import annotations

import base64
import io
import os
from pathlib import Path
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine

from playground.engine.errors import PlaygroundError
from playground.files import write_bytes
from playground.markup import html

DPI = 96


class FileError(PlaygroundError, OSError):
    """A chart cannot be written. matplotlib's users expect an `OSError`."""


class Chart(Figure):
    """A figure with a row of panels. `savefig` writes it as PNG, SVG or PDF."""

    def __init__(
        self, panels: int = 1, width: float = 6.4, height: float = 3.2, **kwargs: Any
    ) -> None:
        self._columns = min(panels, 3) if panels != 4 else 2
        self._rows = -(-panels // self._columns)
        size = (width if panels == 1 else min(9.6, 4.2 * self._columns), height * self._rows)
        margins = ConstrainedLayoutEngine(h_pad=0.12, w_pad=0.12)  # A dark page shows the edge.
        super().__init__(figsize=size, dpi=DPI, layout=margins, **kwargs)
        self._made = 0

    def panel(self, title: str, across: str = "") -> Axes:
        self._made += 1
        axes: Axes = self.add_subplot(self._rows, self._columns, self._made)
        axes.set_title(plain(title), loc="left", fontsize=10.5, fontweight="bold")
        axes.set_xlabel(plain(across))
        axes.spines[["top", "right"]].set_visible(False)
        axes.tick_params(labelsize=9, color="#999")
        return axes

    def add_legend(self, axes: Axes) -> None:
        """Name the lines under their panel, where the names hide nothing."""
        if len(axes.get_legend_handles_labels()[0]) > 1:
            below: dict[str, Any] = {"loc": "upper center", "bbox_to_anchor": (0.5, -0.2)}
            axes.legend(frameon=False, fontsize=8.5, ncols=2 if self._columns > 1 else 4, **below)

    def _repr_png_(self) -> bytes:
        picture = io.BytesIO()
        self.savefig(picture, format="png", dpi=DPI, metadata={"Software": None})
        return picture.getvalue()

    def savefig(self, fname: Any, **kwargs: Any) -> None:
        """Write the chart. A file is replaced whole, or not at all."""
        if not isinstance(fname, str | os.PathLike):
            return super().savefig(fname, **kwargs)
        if not (kwargs.get("format") or Path(fname).suffix):  # As matplotlib names it.
            fname = f"{fname}.{self.canvas.get_default_filetype()}"
        kwargs["format"] = kwargs.get("format") or Path(fname).suffix[1:]
        super().savefig(picture := io.BytesIO(), **kwargs)
        write_bytes(fname, picture.getvalue(), FileError)

    def image(self, alt: str) -> str:
        """Return the chart as an HTML image."""
        data = base64.b64encode(self._repr_png_()).decode()
        return str(html("common.image", alt, "png", data, 6))


def plain(text: object) -> str:
    """Keep matplotlib from reading a designer's text as mathematics."""
    return str(text).replace("$", r"\$")
