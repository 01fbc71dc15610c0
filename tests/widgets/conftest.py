import pytest

import playground as pg


@pytest.fixture
def open_bench():
    """Open workbenches that are closed, and their playtests ended, after the test."""
    benches = []

    def opened(*args, **kwargs):
        benches.append(pg.workbench(*args, **kwargs))
        return benches[-1]

    yield opened
    for bench in benches:
        bench.close()
        bench.wait()
