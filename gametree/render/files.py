"""Saving a picture."""

from ..folders import file_format, is_untouched, save

__all__ = ["file_format", "is_untouched", "save"]
