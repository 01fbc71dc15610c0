"""The keyboard alone plays and rewinds, and the notebook gets only the keys meant for it."""

import pytest

from tests.browser.firefox import FIREFOX, firefox
from tests.browser.lab import IDLE
from tests.browser.race import BENCH, RULES

NOTEBOOK = "jupyterapp.shell.currentWidget"


def use_the_keyboard(page):
    def tab_to(selector):
        for _ in range(60):
            page.keyboard.press("Tab")
            if page.evaluate(f"document.activeElement.matches('{selector}')"):
                return
        pytest.fail(f"Tab never reaches {selector}")

    def wait_for_move(text):
        page.wait_for_function(f"document.querySelector('.pg-status')?.innerText.match('{text}')")

    wait_for_move("move 0 of 0")
    page.evaluate("document.querySelector('.pg-workbench .lm-TabBar-tab').focus()")
    tab_to(".pg-moves button")
    for made in (1, 2, 3):  # The focus stays on the button, though it is drawn anew.
        page.keyboard.press("Enter")
        wait_for_move(f"move {made} of {made}")
    page.keyboard.press("r")
    tab_to(".pg-workbench select")
    page.keyboard.press("r")
    assert page.evaluate(f"{NOTEBOOK}.content.widgets.every(cell => cell.model.type == 'code')")
    assert page.evaluate(f"{NOTEBOOK}.context.model.dirty")
    page.evaluate(f"void {NOTEBOOK}.context.saveState.connect((_, x) => window.saving = x)")
    page.keyboard.press("Control+s")
    page.wait_for_function("window.saving == 'completed'")
    tab_to(".pg-story")
    page.keyboard.press("ArrowUp")
    wait_for_move("move 2 of 3")


def test_in_chromium(lab):
    use_the_keyboard(lab.run(RULES, BENCH))


@pytest.mark.skipif(FIREFOX is None, reason="Firefox is not on the PATH")
def test_in_firefox(lab, tmp_path):
    lab.close()
    url = f"{lab.url}lab/tree/{lab.write(RULES, BENCH)}?token={lab.token}&reset"
    with firefox(tmp_path, url) as page:
        page.wait_for_function(f"{IDLE} && !document.querySelector('#jupyterlab-splash')")
        page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')")
        use_the_keyboard(page)
        page.evaluate("jupyterapp.commands.execute('kernelmenu:shutdown')")
