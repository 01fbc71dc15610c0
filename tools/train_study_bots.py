"""Train again the bots that the studies load, in about two minutes of one core each.

uv run python tools/train_study_bots.py [NAME ...]
"""

import sys
from pathlib import Path

import playground as pg
from playground import games

FOLDER = Path(__file__).parents[1] / "notebooks" / "bots"
# The rules, and the bot to learn against, if it is not to learn against itself.
BOTS = {
    "schlaflu": (games.Schlaflu, None),
    "schlaflu-rival": (games.Schlaflu, "rusher"),
    "petite-fronde": (games.PetiteFronde, None),
    "petite-fronde-rival": (games.PetiteFronde, "courtier"),
    "gobelinours-rival": (games.Gobelinours, "hoarder"),
    "grande-fronde": (games.GrandeFronde, None),
    "grande-fronde-rival": (games.GrandeFronde, "family"),
    "frontiera": (games.Frontiera, None),
    "frontiera-rival": (games.Frontiera, "settler"),
    "fronde-rival": (games.Fronde, "slinger"),
}

if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for name in sys.argv[1:] or BOTS:
        rules, rival = BOTS[name]
        (bot := pg.train(rules, against=rival)).save(FOLDER / f"{name}.json")
        print(name, bot, flush=True)
