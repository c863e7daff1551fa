"""Imports run one way: down the table of layers in docs/architecture.md."""

import ast
import re

import networkx as nx
from conftest import ROOT

PACKAGE = ROOT / "gametree"
TABLE = re.findall(r"^\| \w+ \| (`.*?) \|", (ROOT / "docs/architecture.md").read_text(encoding="utf-8"), re.MULTILINE)
LAYERS = {
    name.strip("/").replace("/", "."): row for row, cell in enumerate(TABLE) for name in re.findall("`(.*?)`", cell)
}
MODULES = {
    ".".join(file.relative_to(PACKAGE).with_suffix("").parts).removesuffix(".__init__"): file
    for file in PACKAGE.rglob("*.py")
    if file.parent != PACKAGE or not file.name.startswith("__")
}


def layer(module):
    return LAYERS[max((name for name in LAYERS if f"{module}.".startswith(f"{name}.")), key=len)]


def imports():
    """Each module, one that it imports, and the function in which it does so, or None at the top of the file."""
    for module, file in MODULES.items():
        tree, folders = ast.parse(file.read_bytes()), file.relative_to(PACKAGE).parts[:-1]
        inside = {n: f.name for f in ast.walk(tree) if isinstance(f, ast.FunctionDef) for n in ast.walk(f)}
        for node in ast.walk(tree):
            if isinstance(node, ast.ImportFrom) and node.level and (node in tree.body or node in inside):
                base = ".".join([*folders[: len(folders) + 1 - node.level], *filter(None, [node.module])])
                for name in node.names:
                    whole = f"{base}.{name.name}".strip(".")
                    yield module, whole if whole in MODULES else base, inside.get(node)


def test_the_table_names_every_module_and_no_other():
    assert LAYERS.keys() <= MODULES.keys()
    assert {module.partition(".")[0] for module in MODULES} <= LAYERS.keys()


def test_no_module_imports_from_a_later_layer():
    """But for an object that draws itself in a notebook, and for chess when it is asked for by name."""
    upward = {
        (a, b) for a, b, where in imports() if layer(a) < layer(b) and not str(where).startswith(("_repr_", "plot"))
    }
    assert upward == {("games.names", "games.chess")}


def test_no_imports_go_round_in_a_circle():
    graph = nx.DiGraph((a, b) for a, b, where in imports() if where is None)
    assert len(graph) > 100 and list(nx.simple_cycles(graph)) == []
