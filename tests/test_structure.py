"""The shape of the source. `lint-imports` holds the order of the packages; these hold the rest."""

import ast
import re
import sys
from pathlib import Path

import networkx as nx

from playground import games

ROOT = Path(__file__).parent.parent
FILES = {
    ".".join(file.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): file
    for file in sorted((ROOT / "playground").rglob("*.py"))
}
TREES = {module: ast.parse(file.read_text("utf-8")) for module, file in FILES.items()}


def nodes(kind):
    return [
        (m, node) for m, tree in TREES.items() for node in ast.walk(tree) if isinstance(node, kind)
    ]


def package(module):
    """A folder of `playground`, with all that is in it. Each game is one too."""
    return tuple(module.split(".")[: 3 if module.startswith("playground.games.") else 2])


def is_private(name):
    return name.startswith("_") and not name.endswith("_")


def test_no_file_is_in_an_import_circle():
    """Imports inside functions count, and so do those made only for annotations."""
    graph = nx.DiGraph()
    for module, node in nodes(ast.Import):
        graph.add_edges_from((module, alias.name) for alias in node.names)
    for module, node in nodes(ast.ImportFrom):
        assert node.level == 0, module
        inner = (f"{node.module}.{alias.name}" for alias in node.names)
        graph.add_edges_from((module, name if name in FILES else node.module) for name in inner)
    assert graph.has_edge("playground.match", "playground.pages.match")
    assert [group for group in nx.strongly_connected_components(graph) if len(group) > 1] == []


def test_importing_a_file_changes_no_other():
    """A statement at the top of a file may set only what that file defines."""
    for module, tree in TREES.items():
        for statement in tree.body:
            targets = getattr(statement, "targets", None) or [getattr(statement, "target", None)]
            assert not any(isinstance(t, ast.Attribute | ast.Subscript) for t in targets), module
            is_call = isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Call)
            assert not is_call, module


def test_no_package_uses_anothers_private_names():
    owners = {}
    for module, node in nodes(ast.FunctionDef | ast.ClassDef):
        owners.setdefault(node.name, set()).add(package(module))
    for module, node in nodes(ast.Name | ast.Attribute):
        own = isinstance(node, ast.Name) or ast.unparse(node.value) == "self"
        if own and isinstance(node.ctx, ast.Store):
            owners.setdefault(getattr(node, "id", None) or node.attr, set()).add(package(module))
    uses = [(module, node.attr) for module, node in nodes(ast.Attribute)]
    uses += [(module, alias.name) for module, node in nodes(ast.ImportFrom) for alias in node.names]
    ours = [(module, name) for module, name in uses if is_private(name) and name in owners]
    assert ("playground.engine.play.run", "_seen") in ours
    assert [(module, name) for module, name in ours if package(module) not in owners[name]] == []


def test_only_a_run_sets_a_runs_attributes():
    written = [(m, node) for m, node in nodes(ast.Attribute) if isinstance(node.ctx, ast.Store)]
    a_run = re.compile(r"(\w+\.)*_?(run|engine|dealer)(\.chance)?")
    assert [module for module, node in written if a_run.fullmatch(ast.unparse(node.value))] == []


def test_the_engine_stays_small():
    engine = [file for module, file in FILES.items() if module.startswith("playground.engine")]
    assert sum(len(file.read_text("utf-8").splitlines()) for file in engine) < 3800


def test_html_is_left_to_the_templates():
    tag = re.compile(r"<(p|b|i|a|div|span|button|table|td|li|pre|small|img|h\d)[ >]")
    texts = [(m, node.value) for m, node in nodes(ast.Constant) if isinstance(node.value, str)]
    assert [(m, text) for m, text in texts if tag.search(text) and "\n" not in text] == []


def test_the_engine_uses_the_standard_library_alone():
    for file in (ROOT / "playground" / "engine").rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_text("utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                module = getattr(node, "module", None) or node.names[0].name
                inside = module.startswith("playground.engine")
                assert inside or module.partition(".")[0] in sys.stdlib_module_names, file


def test_no_game_is_named_outside_the_games():
    names = re.compile("|".join(games.__all__), re.IGNORECASE)
    for file in (ROOT / "playground").rglob("*.*"):
        if not {"games", "__pycache__"} & {*file.relative_to(ROOT).parts}:
            assert not names.findall(file.read_text("utf-8")), file


def test_the_games_use_no_private_name_of_another_object():
    for file in (ROOT / "playground" / "games").rglob("*.py"):
        text = file.read_text("utf-8")
        own = set(re.findall(r"def (_\w+)|\.(_\w+)(?::.*)? = ", text))
        used = set(re.findall(r"\.(_[a-z]\w*)", text)) - {"_replace"}
        assert used <= {name for pair in own for name in pair}, file
