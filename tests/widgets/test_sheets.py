"""The workbench follows the spreadsheet that a game's cards come from."""

import pytest

import playground as pg
from tests.hands import push, text

SHOP = """
class Shop(pg.Game):
    {declared}
    def turn(self, player):
        self.spent = self.choose(player, [card.cost for card in {used}])
        self.end("sold", [self.spent % 2])
"""
WAYS = {
    "parameter": ("cards = pg.Param(CARDS)", "self.cards"),
    "global": ("", "CARDS"),
    "attribute": ("cards = CARDS", "self.cards"),
}


@pytest.fixture
def shop(open_bench, tmp_path):
    path = tmp_path / "cards.csv"

    def opened(declared, used):
        path.write_text("Name,Cost\nPot,2\nRug,3\n")
        scope = {"pg": pg, "CARDS": pg.load_cards(path), "__name__": "__main__"}
        exec(SHOP.format(declared=declared, used=used), scope)
        bench = open_bench(scope["Shop"])

        def save(content, looks=2):
            path.write_text(content)
            for _ in range(looks):
                bench._screen.alerts.look_at_sheets()
            return text(bench, "alerts")

        return bench, save

    return opened


@pytest.mark.parametrize("way", WAYS)
def test_saving_the_sheet_offers_a_version_that_is_compared_with_the_last(shop, way):
    bench, save = shop(*WAYS[way])
    for old, new in (("3", "40"), ("40", "601")):
        assert f"cards.csv has changed: Rug cost {old} → {new}" in save(
            f"Name,Cost\nPot,2\nRug,{new}\n"
        )
        assert bench.match.labels == ("2", old)
        push(bench, "alerts", "Play with the new cards")
        bench.wait()
        assert (bench.error, bench.match.labels, text(bench, "alerts")) == (None, ("2", new), "")
        assert pg.Match(bench.results.a.rules).labels == ("2", old)


def test_a_broken_or_half_written_sheet_leaves_the_old_deck_in_play(shop):
    bench, save = shop(*WAYS["parameter"])
    assert save("Name,Cost\nPot,22\n", looks=1) == ""  # It may still be growing.
    assert "The cards stay as they were" in save('Name,Cost\nPot,2\n"Rug,')
    assert bench.match.labels == ("2", "3")
    assert save("Name,Cost\nPot,2\nRug,3\n") == ""


def test_cards_that_the_code_builds_on_ask_for_the_cell_to_be_run(shop):
    _, save = shop("cards = pg.Param(CARDS[:1] * 2)", "self.cards")
    assert "Lamp is new. The code builds on it" in save("Name,Cost\nPot,2\nRug,3\nLamp,4\n")
