"""Trees as text and as plain Python data. docs/notation.md describes every form."""

from .read import as_tree, read_tree, read_with_note
from .write import to_lists, write_tree

__all__ = ["as_tree", "read_tree", "read_with_note", "to_lists", "write_tree"]
