"""On a laptop, all that a tweak touches is in sight together. On a phone, nothing sticks out."""

import pytest
from playwright.sync_api import expect

from tests.browser.lab import PHONE

TOGETHER = ".pg-picture svg", ".pg-area-table > .pg-moves", ".pg-transport", ".pg-verdict"
OPEN = "import playground as pg\nfrom playground.games import *\npg.{}"
BENCHES = {
    "Schlaflu": 'workbench(pg.Match(Schlaflu, seed=98).finish("builder").at(40))',
    "Fronde": "workbench(pg.Match(Fronde).finish().at(30))",
    "Diplomacy": 'workbench(pg.Match(Diplomacy).finish("general").at(30))',
    "campaign": "campaign_workbench(pg.Match(GrandeFronde(campaign=True)).finish().at(30))",
}


@pytest.mark.parametrize("name", BENCHES)
def test_it_fits(lab, name):
    page = lab.run(OPEN.format(BENCHES[name]))
    for selector in (*TOGETHER, ".pg-heading", ".pg-param"):
        expect(page.locator(selector).first).to_be_in_viewport(ratio=0.98)
    expect(page.locator(".pg-story .pg-now").last).to_be_in_viewport()
    assert page.locator(".pg-picture").first.bounding_box()["height"] > 270
    lab.screenshot(f"laptop-{name}")

    page.evaluate("jupyterapp.shell.collapseLeft()")
    page.set_viewport_size(PHONE)
    page.wait_for_function("document.querySelector('.pg-grid').clientWidth < 390")
    edge = page.locator(".pg-grid").bounding_box()
    for control in page.locator(".pg-grid :is(button, select, .lm-TabBar-tab):visible").all()[:60]:
        box = control.bounding_box()
        assert box["x"] + box["width"] <= edge["x"] + edge["width"] + 1, control.inner_text()
    page.locator(".pg-heading").first.evaluate("el => el.scrollIntoView()")
    lab.screenshot(f"phone-{name}")
    lab.expect_no_error()
