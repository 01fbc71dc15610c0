import math

from PIL import Image
from playwright.sync_api import expect

import playground as pg
from playground import boards
from playground.boards.editing.draft import Draft
from playground.widgets.studio.canvas import Viewport
from tests.games.diplomacy.test_variants import ACROSS_KIEL, CLASSIC, WITH_BONN

OPEN = "import playground as pg\nfrom playground.games import Diplomacy\npg.board_studio({})"
ON_SCREEN = """(svg, points) => points.map(([x, y]) => {
    const point = new DOMPoint(x, y).matrixTransform(svg.getScreenCTM());
    return [point.x, point.y];
})"""


def on_screen(page, points):
    return page.locator(".pg-canvas > svg").evaluate(ON_SCREEN, [*map(list, points)])


def stroke(page, *points):
    for number, point in enumerate(on_screen(page, points)):
        page.mouse.move(*point)
        if number == 0:
            page.mouse.down()
    page.mouse.up()


def blob(page, x, y, radius=70):
    spokes = [(radius * (1 + 0.06 * math.sin(3 * k + x)), k * math.pi / 7) for k in range(14)]
    stroke(page, *((x + r * math.cos(angle), y + r * math.sin(angle)) for r, angle in spokes))


def press(page, name):
    page.locator(".pg-studio").get_by_role("button", name=name, exact=True).first.click()


def use(page, tool, help):
    press(page, tool)
    expect(page.locator(".pg-help")).to_contain_text(help)


def test_a_board_is_traced_settled_brought_back_and_played_on(lab, tmp_path):
    page = lab.run(OPEN.format(""))
    advisor, notice = page.locator(".pg-advisor"), page.locator(".pg-studio .pg-notice").first
    (tmp_path / "notes.png").write_text("no picture")
    Image.radial_gradient("L").resize((4000, 3000)).save(tmp_path / "paper.png")
    page.locator(".pg-zoom input").set_input_files(tmp_path / "notes.png")
    expect(notice).to_contain_text("notes.png cannot be read as an image")
    page.locator(".pg-zoom input").set_input_files(tmp_path / "paper.png")
    expect(page.get_by_text("Remove the image")).to_be_visible()
    for count, centre in enumerate([(200, 180), (320, 170), (260, 280), (380, 270)], 1):
        blob(page, *centre)
        expect(advisor).to_contain_text(f"{count} cells")
    expect(advisor).to_contain_text("4 cells, 5 borders")
    stroke(page, (535, 280))  # A click, a little way off.
    expect(advisor).to_contain_text("Do 4 and 5 touch? It is a near miss.")
    stroke(page, (540, 135))
    expect(advisor).to_contain_text("(1 more to come.)")
    lab.screenshot("studio-doubt")
    page.get_by_title("Play on this board").click()
    expect(notice).to_contain_text("First settle whether 4 and 5 touch")
    page.get_by_role("button", name="They touch").dblclick(delay=150)
    expect(advisor).to_contain_text("Do 5 and 6 touch?")
    expect(advisor).to_contain_text("6 cells, 6 borders")
    use(page, "Delete", "Click a cell to delete it.")
    stroke(page, (540, 135))
    expect(advisor).to_contain_text("no rim to land on")
    press(page, "Find the rim")
    expect(advisor).not_to_contain_text("no rim")

    lab.command("docmanager:save")
    lab.open(lab.notebook)  # Another kernel.
    page = lab.run_all()
    expect(page.locator(".pg-advisor")).to_contain_text("5 cells, 6 borders")
    expect(page.get_by_text("Remove the image")).to_be_visible()
    page.get_by_label("Show", exact=True).select_option("chokepoints")
    expect(page.locator(".pg-study")).to_contain_text("Holding 4")
    page.get_by_title("Play on this board").click()
    expect(page.locator(".pg-moves button")).to_have_count(5)
    page.locator(".pg-picture path[data-option]").last.click()
    expect(page.locator(".pg-story")).to_contain_text("Pink lands on 5.")
    lab.screenshot("studio-play")


def test_bonn_is_rebuilt_from_the_classic_map_with_the_tools_alone(lab):
    page = lab.run(OPEN.format('Diplomacy.preset("classic").plain_board()'))
    for part in (".pg-studio", ".pg-canvas", ".pg-area-side"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.98)
    line = [*map(Viewport.around(Draft(CLASSIC).graph).to_page, ACROSS_KIEL)]
    pinch(page, line[1])
    assert float(page.locator(".pg-canvas > svg").get_attribute("viewBox").split()[2]) < 300
    use(page, "Split", "Draw a line")
    stroke(page, *line)
    inspector = page.locator(".pg-inspector")
    inspector.get_by_label("called").fill("BON")
    inspector.get_by_label("called").press("Enter")
    expect(inspector).to_contain_text("Cell BON")
    inspector.get_by_label("name", exact=True).fill("Bonn")
    inspector.get_by_label("name", exact=True).press("Enter")
    inspector.get_by_label("home").select_option("GERMANY")
    expect(inspector.get_by_label("unit")).to_have_value("A BON")
    lab.screenshot("studio-bonn")
    press(page, "Save")
    expect(page.locator(".pg-studio .pg-notice")).to_contain_text("Saved as my-board.json")
    rebuilt = pg.load_board((lab.folder / lab.notebook).with_name("my-board.json"))
    assert boards.compare_boards(WITH_BONN, rebuilt).overlay.sentence == "The two play the same."
    page.get_by_title("Play on this board").click()
    expect(page.locator(".pg-picture svg text", has_text="BON")).to_have_count(1)
    lab.expect_no_error()


def pinch(page, point):
    """Zoom in with two fingers."""
    ((x, y),), session = on_screen(page, [point]), page.context.new_cdp_session(page)
    for kind, spread in [("Start", 20), *(("Move", 20 + 8 * n) for n in range(1, 8)), ("End", 0)]:
        fingers = [{"x": x + side * spread, "y": y, "id": side + 1} for side in (-1, 1) if spread]
        session.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": fingers})
