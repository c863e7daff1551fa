"""Trees as text and as plain Python data. docs/notation.md describes every form."""

from .reading import read_file, read_tree
from .writing import to_lists, write_tree

__all__ = ["read_file", "read_tree", "to_lists", "write_tree"]
