"""Trees as text and as plain Python data. docs/notation.md describes every form."""

from .reading import as_tree, read_tree
from .writing import to_lists, write_tree

__all__ = ["as_tree", "read_tree", "to_lists", "write_tree"]
