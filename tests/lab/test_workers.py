"""Workers play the rules as they are now, and rules that are stuck can be broken into."""

import _thread
import importlib
import sys
import threading

import pytest

import playground as pg
from playground.lab.running.jobs import Background, Job
from tests.toys import Pig

WALK = """
import playground as pg
{top}
class Walk(pg.Game):
    def turn(self, player):
        {inside}
        self.end(str({call}))
"""
PLAIN = "def stride(): return {}\n"
WAYS = {
    "a function": ("from tuning import stride", "pass", "stride()", PLAIN),
    "a module": ("import tuning", "pass", "tuning.stride()", PLAIN),
    "an import in a method": ("import tuning as _", "import tuning", "tuning.stride()", PLAIN),
    "a cache": (
        "import tuning",
        "pass",
        "tuning.stride()",
        f"import functools\n@functools.cache\n{PLAIN}",
    ),
    "a module that cannot be sent": (
        "import tuning",
        "pass",
        "tuning.stride()",
        f"import threading\nLOCK = threading.Lock()\n{PLAIN}",
    ),
}


@pytest.mark.parametrize("way", WAYS)
def test_warm_workers_play_a_helper_as_it_was_last_loaded(way, tmp_path, monkeypatch):
    top, inside, call, helper = WAYS[way]
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "walk.py").write_text(WALK.format(top=top, inside=inside, call=call))

    def endings():
        return set(pg.playtest(sys.modules["walk"].Walk, 8, workers=2).table.ending)

    try:
        (tmp_path / "tuning.py").write_text(helper.format(1))
        importlib.import_module("walk")
        assert endings() == {"1"}
        (tmp_path / "tuning.py").write_text(helper.format(22))
        if "cannot" not in way:
            assert endings() == {"1"}  # As here, until it is reloaded.
        importlib.reload(sys.modules["tuning"])
        importlib.reload(sys.modules["walk"])
        assert endings() == {"22"}
    finally:
        del sys.modules["walk"], sys.modules["tuning"]


class Stuck(pg.Game):
    def turn(self, player):
        while self.roll(1) and self.turns == 2:
            while True: pass  # fmt: skip  # noqa: E701


@pytest.mark.parametrize("workers", [1, pytest.param(2, marks=pytest.mark.slow)])
def test_an_interrupt_says_where_the_rules_were_stuck(workers):
    pg.playtest(Pig(target=10), 4, workers=workers)
    threading.Timer(1 if workers == 1 else 4, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt, match=r"(?s)while True: pass.*turn 2, seed=0"):
        pg.playtest(Stuck, 10, workers=workers)


def test_a_job_tells_its_progress_and_keeps_what_it_had_when_stopped():
    def stop_at_first_news(job):
        if not job.finished:
            job.stop()

    background, rules = Background("test"), Pig()
    background.start(job := Job(rules, lambda: pg.playtest(rules, 10**6), stop_at_first_news))
    background.wait()
    assert (job.rules, job.finished, job.stopped, job.error) == (rules, True, True, None)
    assert 0 < len(job.result) == job.progress.done < job.progress.total == 10**6


def test_a_new_job_takes_the_place_of_one_that_is_stuck():
    background, begun = Background("test"), threading.Event()
    stuck = Job(Stuck(), lambda: begun.set() or pg.Match(Stuck), lambda job: None)
    background.start(stuck)
    begun.wait()
    background.start(faulty := Job(Pig(), lambda: pg.playtest(Pig, 0), lambda job: None))
    background.wait(60)
    assert (stuck.finished, stuck.result, type(faulty.error)) == (True, None, pg.ParameterError)
