"""The live course: JupyterLite, Python for the browser and the notebooks, as static files."""

from .assembly import live_files, notebook_link
from .fetching import Unavailable
from .runtime import PYODIDE_DISTRIBUTION

__all__ = ["PYODIDE_DISTRIBUTION", "Unavailable", "live_files", "notebook_link"]
