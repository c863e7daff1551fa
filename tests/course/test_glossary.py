"""The glossary, and the promises that the chapters make to a reader who does not program."""

import ast
import re

import nbformat
import pytest
from conftest import ROOT

PAGES = sorted((ROOT / "notebooks").glob("[0-9]*.ipynb"))
each_page = pytest.mark.parametrize("path", PAGES, ids=lambda path: path.stem)
FOR_PROGRAMMERS = ast.FunctionDef | ast.ClassDef | ast.Lambda | ast.For | ast.While | ast.comprehension | ast.JoinedStr


def prose(path):
    return "\n\n".join(cell.source for cell in nbformat.read(path, 4).cells if cell.cell_type == "markdown")


def in_view(path):
    return re.sub(r"<details.*?</details>", "", prose(path), flags=re.DOTALL)


def bold(text):
    return [term.casefold() for term in re.findall(r"\*\*(.+?)\*\*", text)]


ENTRIES = re.findall(r"^\*\*(.+?)\*\*.*\]\((.+)\)$", prose(ROOT / "notebooks/glossary.ipynb"), re.MULTILINE)


def test_each_term_stands_once_and_in_order():
    terms = [term.casefold().replace("-", " ") for term, _ in ENTRIES]
    assert len(terms) > 100 and terms == sorted(set(terms))


def test_each_term_is_brought_in_by_its_chapter_and_not_in_a_hidden_answer():
    taught = {path.name: " ".join(bold(in_view(path))) for path in PAGES}

    def is_taught(term, page):
        words = re.sub(r".*\((.)\)", r"\1", term.casefold()).split()  # "Alpha (α)" is taught as α
        return re.search(r"\w* ".join(word[:6] for word in words), taught[page])

    assert [term for term, page in ENTRIES if not is_taught(term, page)] == []


@each_page
def test_every_page_links_the_glossary(path):
    assert "(glossary.ipynb)" in prose(path)


@each_page
def test_code_for_programmers_is_folded_in_jupyter_and_on_the_site(path):
    for cell in nbformat.read(path, 4).cells:
        is_folded = cell.metadata.get("jupyter", {}).get("source_hidden", False)
        assert is_folded == ("hide-input" in cell.metadata.get("tags", [])), cell.id
        if is_folded:
            assert cell.source.startswith("# "), f"{cell.id} shows its first line"
        elif cell.cell_type == "code":
            assert not any(isinstance(node, FOR_PROGRAMMERS) for node in ast.walk(ast.parse(cell.source))), cell.id
