"""The HTML templates. They escape every value that is not marked as HTML already."""

import html
from pathlib import Path

import jinja2
from markupsafe import Markup


def _source(name: str) -> str:
    """Read a template. Its line breaks and indents are for the reader, and are left out."""
    lines = (Path(__file__).parent / "html" / name).read_text("utf-8").splitlines()
    return "".join(line.strip() for line in lines)


def _escaped(value: object) -> Markup:
    """Spell quotes as playground's pictures do, where Jinja would write `&#39;` and `&#34;`."""
    return value if isinstance(value, Markup) else Markup(html.escape(str(value)))


_TEMPLATES = jinja2.Environment(
    loader=jinja2.FunctionLoader(_source),
    autoescape=True,
    finalize=_escaped,
    undefined=jinja2.StrictUndefined,
)


def render(template: str, **values: object) -> str:
    return _TEMPLATES.get_template(f"{template}.jinja").render(**values)
