"""HTML, from the templates. They escape every value that is not marked as HTML already."""

import functools
import re
from pathlib import Path
from typing import TYPE_CHECKING, Any

from markupsafe import Markup

if TYPE_CHECKING:
    import jinja2

_FOLDER = Path(__file__).parent / "templates"


def html(part: str, *args: Any, **kwargs: Any) -> Markup:
    """Call a macro of `templates/parts`, named as "file.macro".

    >>> html("common.paragraph", "1 < 2")
    Markup('<p>1 &lt; 2</p>')
    """
    file, macro = part.split(".")
    made: Markup = getattr(_templates().get_template(f"parts/{file}").module, macro)(
        *args, **kwargs
    )
    return made


def page(template: str, **values: Any) -> str:
    return _templates().get_template(template).render(**values)


def shown(thing: Any) -> Markup:
    """Give the HTML by which one of our objects shows itself."""
    return Markup(thing._repr_html_())


@functools.cache
def _templates() -> "jinja2.Environment":
    import jinja2

    found = jinja2.Environment(
        loader=jinja2.FunctionLoader(_source),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
    )
    found.filters |= {"shown": shown, "repr": repr, "count_of": "{:,}".format}
    found.filters["when"] = "{0.day} {0:%b %Y, %H:%M}".format
    return found


def _source(name: str) -> str:
    """Read a template. In a part, line breaks and indents are only for the reader."""
    text = (_FOLDER / f"{name}.jinja").read_text("utf-8")
    return re.sub(r"\n *", "", text) if name.startswith("parts/") else text
