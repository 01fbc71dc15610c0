"""The Tune and Train tabs."""

from playwright.sync_api import expect

from tests.browser.lab import PLAYED
from tests.browser.race import BENCH, RULES


def test_tune_asks_for_optuna_and_works_once_it_is_there(lab):
    page = lab.run(RULES, BENCH, 'import sys\nsys.modules["optuna"] = None')
    lab.tab("Tune")
    tab = page.locator(".pg-page:visible")
    expect(tab).to_contain_text("Tuning needs Optuna. Run %pip install optuna")
    page.get_by_title("Run: Tune").click()
    expect(tab.locator(".pg-error")).to_contain_text("Tuning needs Optuna")
    lab.screenshot("tune-without-optuna")

    lab.rerun(2, 'sys.modules["optuna"] = None', 'del sys.modules["optuna"]')
    lab.look()
    tab.get_by_label("Seats within (%)").fill("100")
    tab.get_by_label("Turns from").fill("25")
    page.get_by_title("Run: Tune").click()
    expect(tab).to_contain_text("Try these rules", timeout=PLAYED)
    lab.screenshot("tune")
    tab.get_by_role("button", name="Try these rules").click()
    expect(page.locator(".pg-changed")).to_contain_text("(was 12)")
    lab.expect_no_error()


def test_a_training_draws_its_curve_and_can_be_stopped_and_played_against(lab):
    page = lab.run(RULES, BENCH)
    lab.tab("Train")
    page.get_by_title("Run: Train").click()
    expect(page.get_by_alt_text("The learning curve")).to_be_visible(timeout=PLAYED)
    lab.screenshot("training")
    page.get_by_title("Stop: Train").click()
    page.get_by_role("button", name="Seat it at the table").click()
    lab.move("walk").click()
    expect(page.locator(".pg-status")).to_contain_text("move 2 of 2")
    page.get_by_role("button", name="Hint").click()
    expect(page.locator(".pg-advice")).to_contain_text("the trained bot takes it")
    lab.screenshot("trained-hint")
    lab.expect_no_error()
