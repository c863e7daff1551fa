"""Turning a user's bytes into text."""

import subprocess
import sys

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import gametree as gt
from gametree.support import files
from gametree.support.files import decode, read_file


@pytest.mark.slow
@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\r\ufeff")))
@example("[[1,−2],[∞,½]]")
@example("# coding: cp1252\nZoë")
def test_unicode_is_never_taken_for_something_else(text):
    for encoding in ("utf-8", "utf-8-sig", "utf-16"):
        assert decode(text.encode(encoding), "It") == text


@pytest.mark.parametrize("text", ["é", "“a”: –3", "3 × 4 ±", "O’Brien\nŠimek", "ÅÄÖ ÉÈÊ àéîõü", "[1, 2]" * 9999 + "€"])
def test_windows_1252(text):
    assert decode(text.encode("cp1252"), "It") == text


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_every_reader_shares_it(run, encoding, tmp_path):
    (tmp_path / "tree.txt").write_bytes("[[3, 12],\r\n[–2, 4]]\r".encode(encoding))
    assert read_file(str(tmp_path / "tree.txt")) == "[[3, 12],\n[–2, 4]]\n"
    assert run("solve", tmp_path / "tree.txt")[1] == run("solve", "[[3, 12], [-2, 4]]")[1]
    (tmp_path / "game.pgn").write_bytes('[White "Réti"]\r\n\r\n1. Nf3 *'.encode(encoding))
    assert gt.Chess(tmp_path / "game.pgn") == gt.Chess("1. Nf3")


def test_a_name_in_another_code_page_does_not_stop_a_game(tmp_path):
    (tmp_path / "game.pgn").write_bytes('[White "Šťastný"]\n\n1. Nf3 *'.encode("cp1250"))
    assert gt.Chess(tmp_path / "game.pgn") == gt.Chess("1. Nf3")


def test_what_is_not_text_or_is_too_long_is_refused(tmp_path, monkeypatch):
    with pytest.raises(gt.GameTreeError, match="not UTF-8 text"):
        decode(b"PK\x03\x04\x14\0\xff", "It")
    monkeypatch.setattr(files, "MAX_BYTES", 5)
    (tmp_path / "long").write_text("123456")
    with pytest.raises(gt.TooLarge):
        read_file(str(tmp_path / "long"))


def test_the_library_loads_only_when_a_file_is_read():
    code = "import sys, gametree.cli; gametree.read_tree('[1, 2]'); assert 'charset_normalizer' not in sys.modules"
    subprocess.run([sys.executable, "-c", code], check=True)
