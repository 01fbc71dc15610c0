"""The file of a match: the record of a main line of play, and those of its branches."""

import json
from collections.abc import Callable, Sequence

from playground.engine.errors import PlaygroundError, RecordError
from playground.engine.game import Game, as_rules
from playground.engine.play.history import History
from playground.engine.play.story import Recorder
from playground.engine.saving.data import Graphs
from playground.engine.saving.record import (
    VERSION,
    check_fields,
    defined,
    dump,
    restore,
    saved_parameters,
    with_parameters,
)
from playground.files import MAX_BYTES, StrPath, read_json, write_text


def save(lines: Sequence[History], path: StrPath, graphs: Graphs) -> None:
    """Write a main line of play, and any branches."""
    record, *branches = (dump(line, graphs) for line in lines)
    if branches:
        record["branches"] = branches
    fields = (f' "{name}": {json.dumps(v, ensure_ascii=False)}' for name, v in record.items())
    text = "{\n" + ",\n".join(fields) + "\n}\n"
    if len(text.encode(errors="replace")) > MAX_BYTES:
        raise RecordError(f"This match is larger than the limit of {MAX_BYTES // 10**6} MB.")
    write_text(path, text, RecordError)


def load(
    path: StrPath,
    game: Game | type[Game] | None,
    graphs: Graphs,
    recorder_for: Callable[[Game], type[Recorder]],
) -> list[History]:
    """Replay a record. A rule set as `game` takes the place of its main line's parameters."""
    record = read_json(path, "match", VERSION, RecordError)
    try:
        branches = record.get("branches", [])
        if not isinstance(branches, list) or not all(isinstance(b, dict) for b in branches):
            raise RecordError("The record is damaged: 'branches' is no list of records.")
        for line in (record, *branches):
            check_fields(line)
        if not (game := game or defined(record["game"], record.get("module"))):
            raise RecordError(
                f"It is a match of {record['game']!r}, which is not defined here. Pass its class, "
                "as in pg.load(path, game=MyGame), or on the command line add file.py:MyGame."
            )
        if isinstance(game, type) and issubclass(game, Game):
            game = game(**saved_parameters(record["parameters"], game, graphs))
        rules = as_rules(game)
        own = [rules, *(with_parameters(rules, b["parameters"], graphs) for b in branches)]
        lines = []
        for line, its_rules in zip((record, *branches), own, strict=True):
            match, parting = restore(line, its_rules, graphs, recorder_for(rules))
            if parting:
                raise parting
            lines.append(match)
        return lines
    except PlaygroundError as error:
        raise RecordError(f"Cannot open {path}. {error}") from error
