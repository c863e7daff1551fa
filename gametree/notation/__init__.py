"""Trees as text and as plain Python data. docs/notation.md describes every form."""

from .reading import as_tree, read_tree, read_with_note
from .writing import to_lists, write_tree

__all__ = ["as_tree", "read_tree", "read_with_note", "to_lists", "write_tree"]
