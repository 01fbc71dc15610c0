"""What `playground serve` and `playground new` open."""

import contextlib
import json
import os
import re
import subprocess
import sys
import time

from playwright.sync_api import expect

from playground.cli import main
from tests.browser.lab import LAPTOP, SCREENSHOTS, running_lab


@contextlib.contextmanager
def served(folder, game):
    command = [sys.executable, "-m", "playground", "serve", *game.split(), "--no-browser"]
    env = os.environ | {"PLAYGROUND_JOURNAL": "", "JUPYTER_RUNTIME_DIR": str(folder)}
    with open(log := folder / "server.log", "w") as errors:
        server = subprocess.Popen([*command, "--port=8977"], stderr=errors, cwd=folder, env=env)
    try:
        yield logged(log, r"http://\S+"), log
    finally:
        server.terminate()
        server.wait(30)


def logged(log, pattern):
    for _ in range(900):
        if found := re.search(pattern, log.read_text()):
            return found[0]
        time.sleep(0.2)
    raise TimeoutError(log.read_text())


def test_a_served_game_survives_a_reload_has_files_and_leaves_no_kernel(lab, tmp_path):
    lab.close()
    with served(tmp_path, "schlaflu --set board=grid5") as (address, log):
        assert re.match(r"http://(127\.0\.0\.1|localhost):", address)
        page = lab.browser.new_page(viewport=LAPTOP)
        page.set_default_timeout(120_000)
        page.route(re.compile(r"https://"), lambda request: request.abort())
        page.goto(address)
        story = page.locator(".pg-story")
        page.get_by_role("button", name="a1", exact=True).click()
        expect(story).to_contain_text("Red lands on")
        expect(page).to_have_title("Schlaflu")
        expect(page.locator(".pg-still")).to_be_hidden()

        page.reload()
        story.wait_for()
        expect(story).to_contain_text("Pink lands on a1")
        page.screenshot(path=SCREENSHOTS / "served.png")
        page.get_by_role("tab", name="Notes & files").click()
        with page.expect_download() as download:
            page.get_by_role("button", name="Download").click()
        download.value.save_as(file := tmp_path / download.value.suggested_filename)
        assert json.loads(file.read_text())["moves"][0] == "a1"
        with page.expect_file_chooser() as chooser:
            page.get_by_title("Open a file from this device").click()
        chooser.value.set_files(file)
        expect(page.get_by_label("Line", exact=True).locator("option")).to_have_count(2)
        page.close()
        assert logged(log, r"(?s)(Kernel shutdown.*){2}")


def test_the_command_that_new_suggests_opens_that_notebook(lab, tmp_path, monkeypatch, capsys):
    lab.close()
    monkeypatch.chdir(tmp_path)
    main(["new", "my-duel"])
    name = capsys.readouterr().out.partition("playground lab ")[2].strip()
    with running_lab(tmp_path, name, lab.browser) as own:
        page = own.open()
        expect(page.locator(".jp-Notebook")).to_contain_text("class MyDuel")
        own.run_all()
        expect(page.get_by_text("Jupyter news")).to_have_count(0)
        own.screenshot("new")
        own.close()
