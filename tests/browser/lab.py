"""A real JupyterLab, driven through Chromium."""

import contextlib
import json
import os
import secrets
import shutil
import subprocess
import sys
import time
from pathlib import Path

import nbformat
from playwright.sync_api import expect, sync_playwright

CHROMIUM = next(
    filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
)
SCREENSHOTS = Path(__file__).parents[2] / "screenshots"
QUIET = "--disable-gpu --disable-quic --disable-background-networking --disable-component-update"
LAPTOP, PHONE = {"width": 1366, "height": 768}, {"width": 390, "height": 844}
PLAYED = 300_000  # Milliseconds to wait for bots' games, which a busy machine plays slowly.
IDLE = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status === 'idle'"


@contextlib.contextmanager
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET.split())


@contextlib.contextmanager
def running_lab(home, start, browser):
    """Start `playground lab` on a fresh folder or a notebook, as a user would."""
    token, runtime = secrets.token_hex(), home / "JUPYTER_RUNTIME_DIR"
    folders = (
        "JUPYTER_CONFIG JUPYTER_DATA JUPYTER_RUNTIME JUPYTERLAB_SETTINGS JUPYTERLAB_WORKSPACES"
    )
    env = os.environ | {f"{name}_DIR": str(home / f"{name}_DIR") for name in folders.split()}
    del env["PLAYGROUND_JOURNAL"]
    flags = (
        f"--no-browser --ip=127.0.0.1 --port=0 --IdentityProvider.token={token} "
        "--LabApp.expose_app_in_browser=True --LabApp.news_url=None "
        "--LabApp.extension_manager=readonly "
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"
    )
    command = [sys.executable, "-m", "playground", "lab", home / start, *flags.split()]
    with open(home / "server.log", "w") as log:
        server = subprocess.Popen(command, env=env, stdout=log, stderr=log)
    try:
        yield Lab(browser, _address(runtime, home / "server.log"), token, home / "work")
    finally:
        server.terminate()
        server.wait(30)


def _address(runtime, log):
    for _ in range(600):
        for file in runtime.glob("jpserver-*.json"):
            with contextlib.suppress(ValueError):
                return json.loads(file.read_text())["url"]
        time.sleep(0.1)
    raise TimeoutError(log.read_text())


class Lab:
    def __init__(self, browser, url, token, folder):
        self.browser, self.url, self.token, self.folder = browser, url, token, folder
        self.page = None
        expect.set_options(timeout=30_000)

    def open(self, notebook=None):
        """Open a notebook, or else whatever JupyterLab opens by itself, with no kernel left."""
        self.close()
        self.page = self.browser.new_page(viewport=LAPTOP)
        self.page.set_default_timeout(90_000)
        self.page.goto(
            f"{self.url}{f'lab/tree/{notebook}' if notebook else ''}?token={self.token}&reset"
        )
        return self.loaded()

    def loaded(self):
        self.page.wait_for_function(IDLE)
        self.page.locator("#jupyterlab-splash").wait_for(state="detached")
        return self.page

    def close(self):
        if self.page:
            self.command("kernelmenu:shutdown")
            self.page.close()
            self.page = None

    def write(self, *cells):
        """Write these cells to a notebook in a new folder, which has a journal of its own."""
        name = f"{secrets.token_hex(4)}/game.ipynb"
        notebook = nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, cells)])
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        (self.folder / name).parent.mkdir()
        nbformat.write(notebook, self.folder / name)
        return name

    def run(self, *cells):
        """Write these cells to a new notebook, open it, run it, and scroll to its workbench."""
        self.notebook = self.write(*cells)
        self.open(self.notebook)
        return self.run_all()

    def run_all(self):
        self.command("notebook:run-all-cells")
        self.look()
        return self.page

    def look(self):
        live = self.page.locator(".pg-workbench:not(.jupyter-widgets-disconnected)").first
        live.locator(".pg-heading h2").wait_for()
        live.evaluate("el => el.scrollIntoView({block: 'center'})")

    def rerun(self, number, old="", new=""):
        """Edit a cell, and run it."""
        script = """([number, old, replacement]) => {
            const notebook = jupyterapp.shell.currentWidget.content;
            const { sharedModel } = notebook.widgets[number].model;
            sharedModel.setSource(sharedModel.getSource().replace(old, replacement));
            notebook.deselectAll();
            notebook.activeCellIndex = number;
        }"""
        self.page.evaluate(script, [number, old, new])
        self.command("notebook:run-cell")

    def tab(self, title):
        self.page.get_by_role("tab", name=title, exact=True).click()

    def command(self, name, **arguments):
        script = "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }"
        self.page.evaluate(script, [name, arguments])

    def theme(self, name):
        self.command("apputils:change-theme", theme=f"JupyterLab {name}")
        light = json.dumps(name == "Light")
        self.page.locator(f'body[data-jp-theme-light="{light}"]').wait_for(state="attached")
        self.page.locator("#jupyterlab-splash").wait_for(state="detached")

    def slider(self, name):
        return self.page.locator(".pg-param", has_text=name).locator(".noUi-handle")

    def move(self, label):
        return self.page.locator(".pg-area-table > .pg-moves").get_by_text(label, exact=True)

    def expect_no_error(self):
        errors = ".pg-error, .jp-RenderedText[data-mime-type*=stderr]"
        expect(self.page.locator(errors)).to_have_count(0)

    def screenshot(self, name, selector=None):
        """Keep a picture in screenshots/, for a person to look at."""
        self.page.mouse.move(0, 0)
        target = self.page.locator(selector).first if selector else self.page
        target.screenshot(path=SCREENSHOTS / f"{name}.png")
