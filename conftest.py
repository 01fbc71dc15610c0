import os
import signal

import pytest

import playground as pg
from tests import toys

os.environ["TQDM_DISABLE"] = "1"  # A progress bar would differ from run to run.
os.environ["PLAYGROUND_JOURNAL"] = "off"  # A test that wants one says where.


def pytest_addoption(parser):
    parser.addoption("--accept", action="store_true", help="rewrite the stored playthroughs")
    parser.addoption("--slow", action="store_true", help="add the studies and other slow tests")


@pytest.hookimpl(tryfirst=True)  # So that `-m slow` finds the marks.
def pytest_collection_modifyitems(config, items):
    for item in items:
        is_notebook = item.path.suffix == ".ipynb"
        is_quick = item.path.stem == "tour" or item.path.parent.name == "templates"
        if (is_notebook and not is_quick) or item.path.parent.name == "browser":
            item.add_marker("slow")
    if not config.getoption("--slow"):
        config.hook.pytest_deselected(items=[x for x in items if x.get_closest_marker("slow")])
        items[:] = [item for item in items if not item.get_closest_marker("slow")]


@pytest.fixture(autouse=True, scope="session")
def _interrupts_are_heard():
    """A shell tells what it runs in the background to ignore them, which would hang some tests."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True, scope="session")
def _toys_in_docstrings(doctest_namespace):
    """Docstrings give their examples with small games, such as the README's Pig."""
    doctest_namespace.update(pg=pg, Pig=toys.Pig, Hoard=toys.Hoard, Rematches=toys.Rematches)
