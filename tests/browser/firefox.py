"""Just enough WebDriver BiDi to type in a stock Firefox, which Playwright does not drive."""

import contextlib
import itertools
import json
import re
import shutil
import subprocess
import time

import websocket

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
KEYS = {"Tab": "\ue004", "Enter": "\ue007", "Control": "\ue009", "ArrowUp": "\ue013"}
QUIET = 'user_pref("network.dns.disabled", true);'  # So that it reaches nothing but our server.


@contextlib.contextmanager
def firefox(profile, url):
    (profile / "user.js").write_text(QUIET)
    command = [FIREFOX, "--headless", "--remote-debugging-port=0", "--profile", profile]
    browser = subprocess.Popen(command, stderr=subprocess.PIPE, text=True)
    try:
        address = next(x[0] for line in browser.stderr if (x := re.search(r"ws://\S+", line)))
        link = websocket.create_connection(f"{address}/session", 120, suppress_origin=True)
        with contextlib.closing(link):
            yield Page(link, url)
    finally:
        browser.terminate()
        browser.communicate(timeout=60)


class Page:
    """It has the names of Playwright's page, so that one test serves both."""

    def __init__(self, link, url):
        self._link, self._numbers, self.keyboard = link, itertools.count(), self
        self._send("session.new", capabilities={})
        self._tab = {"context": self._send("browsingContext.create", type="tab")["context"]}
        size = {"width": 1366, "height": 768}
        self._send("browsingContext.setViewport", viewport=size, **self._tab)
        self._send("browsingContext.navigate", url=url, wait="none", **self._tab)

    def _send(self, method, **params):
        number = next(self._numbers)
        self._link.send(json.dumps({"id": number, "method": method, "params": params}))
        while (reply := json.loads(self._link.recv())).get("id") != number:
            pass
        if reply["type"] == "error":
            raise RuntimeError(reply["message"])
        return reply["result"]

    def evaluate(self, script):
        found = self._send(
            "script.evaluate", expression=script, target=self._tab, awaitPromise=True
        )
        return found.get("result", {}).get("value")

    def wait_for_function(self, script):
        for _ in range(900):
            with contextlib.suppress(RuntimeError):  # The page may be on its way.
                if self.evaluate(f"Boolean({script})"):
                    return
            time.sleep(0.2)
        raise TimeoutError(script)

    def press(self, chord):
        keys = [KEYS.get(key, key) for key in chord.split("+")]
        strokes = [{"type": "keyDown", "value": key} for key in keys]
        strokes += [{"type": "keyUp", "value": key} for key in reversed(keys)]
        typing = {"type": "key", "id": "keyboard", "actions": strokes}
        self._send("input.performActions", actions=[typing], **self._tab)
