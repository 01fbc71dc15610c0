"""Shapes, and their SVG."""

from __future__ import annotations

import base64
import math
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from html import escape
from typing import Any, NamedTuple, TypedDict, Unpack

from markupsafe import Markup

from playground.drawing.colours import ACCENT, INK
from playground.engine.cards import Card
from playground.engine.play.options import index_of
from playground.markup import html

Point = tuple[float, float]
FONT = "system-ui, -apple-system, 'Segoe UI', Roboto, 'Noto Sans', Helvetica, Arial, sans-serif"
UNTAGGED: Any = object()
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class Style(TypedDict, total=False):
    """How a shape is drawn. If `option` is on offer, the shape lights up and can be clicked."""

    fill: str
    stroke: str
    width: float
    opacity: float
    dash: str
    option: Any
    tip: str


class _Target(NamedTuple):
    outline: str
    option: Any
    tip: str | None
    thickness: float  # Of a line; 0 for an area.


class Shapes:
    """All of a `Scene` but its cards, which are made of these."""

    def __init__(self, width: float, height: float, title: str = "The game") -> None:
        self.width, self.height, self.title = width, height, title
        self._parts: list[str | _Target] = []

    def rect(
        self, x: float, y: float, w: float, h: float, radius: float = 0, **style: Unpack[Style]
    ) -> None:
        """Draw a rectangle from its top left corner."""
        box = f'x="{x:.1f}" y="{y:.1f}" width="{w:.1f}" height="{h:.1f}" rx="{radius:.1f}"'
        self._add(f"rect {box}", style)

    def circle(self, x: float, y: float, radius: float, **style: Unpack[Style]) -> None:
        self._add(f'circle cx="{x:.1f}" cy="{y:.1f}" r="{radius:.1f}"', style)

    def path(self, data: str, **style: Unpack[Style]) -> None:
        """Draw any SVG path."""
        self._add(f'path d="{_escaped(data)}"', style)

    def polygon(self, points: Sequence[Point], rounding: float = 0, **style: Unpack[Style]) -> None:
        """Draw a closed shape, with its corners rounded off over the distance `rounding`."""
        if not rounding:
            return self.path(f"M{_points(points)}Z", **style)
        curves = []
        for i, corner in enumerate(points):
            into, out = (
                _towards(corner, points[j % len(points)], rounding) for j in (i - 1, i + 1)
            )
            curves.append(f"{_points([into])}Q{_points([corner, out])}")
        self.path(f"M{'L'.join(curves)}Z", **style)

    def line(self, points: Sequence[Point], **style: Unpack[Style]) -> None:
        """Draw a line through some points."""
        style = {"stroke": INK, **style}
        self._add(f'path d="M{_points(points)}"', style, style.get("width", 1))

    def arrow(self, points: Sequence[Point], **style: Unpack[Style]) -> None:
        """Draw a line with a head at its last point."""
        size, tip = 5 + 2.2 * style.get("width", 1), points[-1]
        x, y = neck = _towards(tip, points[-2], size, most=1)
        dx, dy = (tip[0] - x) * 0.55, (tip[1] - y) * 0.55
        self.line([*points[:-1], neck], **style)
        head, colour = [tip, (x - dy, y + dx), (x + dy, y - dx)], style.get("stroke", INK)
        self.polygon(head, fill=colour, opacity=style.get("opacity", 1))

    def star(
        self, x: float, y: float, radius: float, tips: int = 5, **style: Unpack[Style]
    ) -> None:
        spokes = [(k * math.pi / tips, radius * (0.48 if k % 2 else 1)) for k in range(2 * tips)]
        self.polygon([(x + r * math.sin(a), y - r * math.cos(a)) for a, r in spokes], **style)

    def text(
        self,
        x: float,
        y: float,
        text: object,
        size: float = 14,
        fill: str = INK,
        anchor: str = "middle",
        bold: bool = False,
        fit: float | None = None,
        halo: str | None = None,
    ) -> None:
        """Write a line, centred on y. `anchor` is start, middle or end.

        It shrinks, and at last is cut, to `fit` a width. A `halo` colour sets it off its ground.
        """
        words = str(text)
        if fit is not None and (needed := text_width(words, size, bold)) > fit:
            shrink = max(0.65, fit / needed)
            keep = int(len(words) * fit / (needed * shrink) + 1e-6)
            size, words = size * shrink, words if keep >= len(words) else f"{words[: keep - 1]}…"
        style = f"fill:{fill};font-size:{size:.1f}px;text-anchor:{anchor}"
        if bold:
            style += ";font-weight:650"
        if halo:
            style += f";stroke:{halo};stroke-width:{size / 4:.1f};paint-order:stroke"
        place = f'x="{x:.1f}" y="{y + size * 0.35:.1f}"'
        self._parts.append(f'<text {place} style="{_escaped(style)}">{_escaped(words)}</text>')

    def button(self, x: float, y: float, w: float, h: float, label: object, option: Any) -> None:
        """Draw a label in a box that stands for an option."""
        self.rect(x, y, w, h, radius=h / 4, fill="#fdfdfb", stroke="#9aa0a6", option=option)
        self.text(x + w / 2, y + h / 2, label, size=min(14, h / 2), fill="#212121", fit=w - 10)

    @contextmanager
    def moved(
        self, x: float = 0, y: float = 0, turn: float = 0, scale: float = 1, opacity: float = 1
    ) -> Iterator[None]:
        """Within a `with` block, draw from another origin, turned clockwise by some degrees."""
        change = f"translate({x:.1f} {y:.1f}) rotate({turn:.1f}) scale({scale:.4f})"
        self._parts.append(f'<g transform="{change}" opacity="{opacity:.2f}">')
        yield
        self._parts.append("</g>")

    def svg(self, options: Sequence[Any] = ()) -> str:
        """Render the scene. A shape tagged with one of `options` carries that option's index."""
        body = "".join(p if isinstance(p, str) else _target(p, options) for p in self._parts)
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {self.width:g} {self.height:g}" '
            f'width="{self.width:g}" height="{self.height:g}" role="img" '
            f'aria-label="{_escaped(self.title)}" font-family="{FONT}" stroke-linejoin="round" '
            f'stroke-linecap="round" pointer-events="none">{body}</svg>'
        )

    def _repr_html_(self) -> str:
        return str(image(self.svg(), self.title))

    def __repr__(self) -> str:
        return f"<Scene {self.width:g} by {self.height:g}: {self.title}>"

    def _add(self, outline: str, style: Style, thickness: float = 0) -> None:
        if wrong := style.keys() - Style.__annotations__.keys():
            raise TypeError(f"A shape takes {', '.join(Style.__annotations__)}, not {min(wrong)}.")
        stroke = style.get("stroke", None if "fill" in style else INK)
        css = f"fill:{style.get('fill', 'none')}"
        if stroke:
            css += f";stroke:{stroke};stroke-width:{style.get('width', 1):.2f}"
        if "dash" in style:
            css += f";stroke-dasharray:{style['dash']}"
        if "opacity" in style:
            css += f";opacity:{style['opacity']}"
        self._parts.append(f'<{outline} style="{_escaped(css)}"/>')
        if "option" in style or "tip" in style:
            option = style.get("option", UNTAGGED)
            self._parts.append(_Target(outline, option, style.get("tip"), thickness))


def _target(target: _Target, options: Sequence[Any]) -> str:
    """Cover a shape with its highlight, which alone takes the pointer."""
    outline, option, tip, thickness = target
    if isinstance(option, Card):  # A twin that lies elsewhere is not the card on offer.
        index = next((i for i, other in enumerate(options) if other is option), None)
    else:
        index = None if option is UNTAGGED else index_of(option, options)
    if index is None and tip is None and not isinstance(option, Card):
        return ""
    look = 'fill="none"'
    if index is not None:
        area = f'fill="{ACCENT}" fill-opacity=".04" stroke-width="3.5"'
        line = f'fill="none" stroke-opacity=".5" stroke-width="{thickness + 8:.1f}"'
        look = f'data-option="{index}" stroke="{ACCENT}" {line if thickness else area}'
    title = "" if tip is None else f"<title>{_escaped(tip)}</title>"
    events = "stroke" if thickness else "all"
    return f'<{outline} {look} pointer-events="{events}">{title}</{outline.partition(" ")[0]}>'


def _escaped(text: object) -> str:
    """Keep text as text, in SVG."""
    return escape(_NOT_XML.sub("\ufffd", str(text)))


def image(svg: str, alt: str, ground: str | None = "#fff") -> Markup:
    """Wrap an SVG in an <img>, the one form that a notebook shows even before it is trusted.

    The theme does not reach inside an image, so its dark ink needs a `ground` of its own.
    """
    if ground:
        svg = svg.replace(">", f'><rect width="100%" height="100%" rx="14" fill="{ground}"/>', 1)
    data = base64.b64encode(svg.encode()).decode()
    return html("common.image", alt, "svg+xml", data, 14 if ground else 0)


def text_width(text: str, size: float, bold: bool = False) -> float:
    """Estimate how wide a line will be."""
    narrow = sum(letter in " .,:;'!|ijltfrI()-" for letter in text)
    wide = sum(letter.isupper() or letter in "mw" or ord(letter) > 0x2000 for letter in text)
    return size * (0.57 * len(text) - 0.24 * narrow + 0.14 * wide) * (1.07 if bold else 1)


def _points(points: Sequence[Point]) -> str:
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in points)


def _towards(start: Point, goal: Point, distance: float, most: float = 0.5) -> Point:
    k = min(most, distance / (math.dist(start, goal) or 1))
    return start[0] + k * (goal[0] - start[0]), start[1] + k * (goal[1] - start[1])
