import os

import pytest

import playground as pg
from tests import toys

os.environ["TQDM_DISABLE"] = "1"  # A progress bar would differ from run to run.


def pytest_addoption(parser):
    parser.addoption("--accept", action="store_true", help="rewrite the stored playthroughs")


@pytest.fixture(autouse=True, scope="session")
def _toys_in_docstrings(doctest_namespace):
    """Docstrings give their examples with small games, such as the README's Pig."""
    doctest_namespace.update(pg=pg, Pig=toys.Pig, Hoard=toys.Hoard, Rematches=toys.Rematches)
