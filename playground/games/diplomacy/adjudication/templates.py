"""The HTML templates. They escape every value that is not marked as HTML already."""

from pathlib import Path

import jinja2


def _source(name: str) -> str:
    """Read a template. Its line breaks and indents are for the reader, and are left out."""
    lines = (Path(__file__).parent / "html" / name).read_text("utf-8").splitlines()
    return "".join(line.strip() for line in lines)


_TEMPLATES = jinja2.Environment(
    loader=jinja2.FunctionLoader(_source),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
)


def render(template: str, **values: object) -> str:
    return _TEMPLATES.get_template(f"{template}.jinja").render(**values)
