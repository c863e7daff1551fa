"""Python for the browser: Pyodide, Graphviz and the wheels. Any web worker can start it, through python.js."""

import json
import re
from hashlib import sha256
from pathlib import Path
from typing import Any

from .archives import Files, read_npm, read_zip
from .fetching import fetch_url

PYODIDE_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip")
LOCK = "pyodide-lock.json"
PYODIDE_DISTRIBUTION = "https://cdn.jsdelivr.net/pyodide/v{version}/full/"
IMPORTABLE = re.compile(r"(\w+)(?:/__init__)?\.py")


def runtime_files(pyodide: Files, viz: bytes, wheels: Files) -> Files:
    """The folder that python.js starts from."""
    packages = [_lock_entry(name, data) for name, data in sorted(wheels.items())]
    lock = {"info": json.loads(pyodide[LOCK])["info"], "packages": {entry["name"]: entry for entry in packages}}
    return {
        **{name: pyodide[name] for name in PYODIDE_FILES},
        **wheels,
        LOCK: json.dumps(lock).encode(),
        "viz.js": read_npm(viz)["dist/viz.js"],
        **{name: Path(__file__).with_name(name).read_bytes() for name in ("in_browser.py", "on_page.py")},
    }


def matplotlib_wheels(pyodide: Files, wheels: Files, address: str) -> Files:
    """matplotlib, and what it needs besides `wheels`, from Pyodide's own distribution. PyPI has none for browsers."""
    address = address.replace("{version}", json.loads(pyodide["package.json"])["version"]).rstrip("/")
    packages, present = json.loads(pyodide[LOCK])["packages"], set(map(package_name, wheels))
    wanted, found = ["matplotlib"], {}
    for name in wanted:
        if name not in present:
            present.add(name)
            file = packages[name]["file_name"]
            found[file] = fetch_url(f"{address}/{file}", packages[name]["sha256"])
            wanted += [needed.lower().replace("_", "-") for needed in packages[name]["depends"]]
    return found


def package_name(wheel: str) -> str:
    """The package in a wheel of this name, as Pyodide spells it."""
    return wheel.partition("-")[0].lower().replace("_", "-")


def _lock_entry(name: str, wheel: bytes) -> dict[str, Any]:
    return {
        "name": package_name(name),
        "version": name.split("-")[1],
        "file_name": name,
        "sha256": sha256(wheel).hexdigest(),
        "imports": sorted(found[1] for found in map(IMPORTABLE.fullmatch, read_zip(wheel, IMPORTABLE)) if found),
        "depends": [],  # python.js fetches each package when it is first imported
        "install_dir": "site",
        "package_type": "package",
    }
