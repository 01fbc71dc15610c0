"""Whatever is saved goes by one path, which leaves the old file as it was if it fails."""

import os
import stat

import pytest

import playground as pg
from playground import boards
from tests.toys import Pig

SAVES = {
    "match.json": lambda path: pg.Match(Pig).save(path),
    "page.html": lambda path: pg.Match(Pig).export(path),
    "rules.md": lambda path: pg.rulebook(Pig).save(path),
    "games.csv": lambda path: pg.playtest(Pig(target=10), 2).save_csv(path),
    "board.json": lambda path: boards.save_board("grid5", path),
    "board.svg": lambda path: boards.save_figure("grid5", path),
    "chart.png": lambda path: boards.analyse("grid5").overlay("regions").figure().savefig(path),
}
each_save = pytest.mark.parametrize("name", SAVES)


@each_save
def test_a_full_disk_leaves_the_old_file(name, tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    (path := tmp_path / name).write_text("keep me")
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        with pytest.raises(pg.PlaygroundError, match="No space left"):
            SAVES[name](path)
    assert (path.read_text(), list(tmp_path.iterdir())) == ("keep me", [path])
    SAVES[name](path)
    assert len(path.read_bytes()) > 50


@each_save
def test_a_read_only_file_is_left_alone(name, tmp_path):
    (path := tmp_path / name).write_text("keep me")
    path.chmod(0o444)
    with pytest.raises(pg.PlaygroundError, match="read-only"):
        SAVES[name](path)
    assert path.read_text() == "keep me"


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="This system has no named pipes")
def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(path := tmp_path / "match.json")
    reader = os.open(path, os.O_RDONLY | os.O_NONBLOCK)
    pg.Match(Pig).save(path)
    assert b"playground-match" in os.read(reader, 1000)
    assert stat.S_ISFIFO(path.stat().st_mode)
    os.close(reader)
