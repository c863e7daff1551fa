"""Building the live course: fetching, wheels and the lock file. The only server is one on this machine."""

import json
import os
import socket
import subprocess
import sys
import threading
from functools import partial
from hashlib import sha256
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import pytest

import gametree
from gametree.instructor.publishing.live import Unavailable, fetching
from gametree.instructor.publishing.live.archives import read_zip
from gametree.instructor.publishing.live.runtime import matplotlib_wheels
from gametree.instructor.publishing.live.wheels import installed_wheel


@pytest.fixture(autouse=True)
def no_settings(tmp_path, monkeypatch):
    for name in list(os.environ):
        if name.lower().startswith(("npm_config_", "pip_")) or name.lower().endswith("_proxy"):
            monkeypatch.delenv(name)
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.setenv("npm_config_userconfig", str(tmp_path / "user.npmrc"))
    monkeypatch.setenv("GAMETREE_CACHE", str(tmp_path / "cache"))
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def server(tmp_path):
    """Its address, and a function that puts a file on it and gives the checksum."""

    def publish(path, data):
        (file := tmp_path / "served" / path).parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(data)
        return sha256(data).hexdigest()

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path / "served")) as it:
        threading.Thread(target=it.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://127.0.0.1:{it.server_port}", publish
        it.shutdown()


def test_npm_registry_comes_from_the_nearest_setting(monkeypatch):
    assert fetching.npm_url("pyodide@1.0") == "https://registry.npmjs.org/pyodide/-/pyodide-1.0.tgz"
    monkeypatch.setenv("WHO", "user")
    Path("user.npmrc").write_text(
        '; registry=no\nregistry = "https://${WHO}.test/a/"\r\n@viz-js:registry=https://s.test'
    )
    assert fetching.npm_url("pyodide@1.0") == "https://user.test/a/pyodide/-/pyodide-1.0.tgz"
    assert fetching.npm_url("@viz-js/viz@3") == "https://s.test/@viz-js/viz/-/viz-3.tgz"
    Path(".npmrc").write_text("registry=https://folder.test")
    assert fetching.npm_url("pyodide@1.0").startswith("https://folder.test/")
    monkeypatch.setenv("NPM_CONFIG_REGISTRY", "https://environment.test")
    assert fetching.npm_url("pyodide@1.0").startswith("https://environment.test/")


@pytest.mark.slow
def test_pinned_files_come_once_from_the_users_registries(server, monkeypatch, tmp_path):
    address, publish = server
    with ZipFile(wheel := BytesIO(), "w") as archive:
        archive.writestr("small-1.0.dist-info/METADATA", "Metadata-Version: 2.1\nName: small\nVersion: 1.0\n")
        archive.writestr("small-1.0.dist-info/WHEEL", "Wheel-Version: 1.0\n")
    name = "small-1.0-py3-none-any.whl"
    monkeypatch.setitem(fetching.PINNED, "npm", {"tiny@2": publish("tiny/-/tiny-2.tgz", b"tiny")})
    monkeypatch.setitem(fetching.PINNED, "pypi", {name: publish(f"simple/small/{name}", wheel.getvalue())})
    monkeypatch.setenv("npm_config_registry", address)
    monkeypatch.setenv("PIP_INDEX_URL", f"{address}/simple")
    expected = {"tiny@2": b"tiny", name: wheel.getvalue()}
    assert fetching.fetch_pinned() == expected
    (tmp_path / "served").rename(tmp_path / "gone")
    assert fetching.fetch_pinned() == expected
    (tmp_path / "cache/downloads" / sha256(wheel.getvalue()).hexdigest()).write_bytes(b"damaged")
    with pytest.raises(Unavailable, match=r"pip cannot fetch.*still needs: small\."):
        fetching.fetch_pinned()


def test_a_file_that_differs_from_its_pin_is_refused(server):
    address, publish = server
    publish("file", b"other")
    with pytest.raises(Unavailable, match="checksum differs"):
        fetching.fetch_url(f"{address}/file", sha256(b"pinned").hexdigest())


def test_with_no_network_the_message_names_what_is_missing_and_no_password(monkeypatch):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        monkeypatch.setenv("npm_config_registry", f"http://me:secret@127.0.0.1:{deaf.getsockname()[1]}")
        with pytest.raises(Unavailable, match=r"cannot be reached.*still needs: .*pyodide.*ipython") as raised:
            fetching.fetch_pinned()
    assert "secret" not in str(raised.value)


def test_matplotlib_comes_with_what_it_needs_and_the_site_lacks(server):
    address, publish = server
    needs = {"matplotlib": ["numpy", "Pillow", "python_dateutil"], "pillow": [], "python-dateutil": ["six"], "six": []}
    packages = {
        name: {"file_name": f"{name}.whl", "sha256": publish(f"v7/{name}.whl", name.encode()), "depends": depends}
        for name, depends in needs.items()
    }
    pyodide = {"package.json": '{"version": "7"}', "pyodide-lock.json": json.dumps({"packages": packages})}
    found = matplotlib_wheels(pyodide, {"numpy-2.0-py3-none-any.whl": b""}, address + "/v{version}/")
    assert found == {f"{name}.whl": name.encode() for name in needs}


@pytest.mark.slow
def test_our_wheel_runs_by_itself_and_is_the_same_each_time(tmp_path):
    without = (Path(gametree.__file__).parent / "cli",)
    [(name, wheel)] = installed_wheel("gametree", without).items()
    assert installed_wheel("gametree", without) == {name: wheel}
    assert not [path for path in read_zip(wheel) if "/cli/" in path or path.endswith(".pyc")]
    (tmp_path / name).write_bytes(wheel)
    with ZipFile(tmp_path / name) as archive:
        archive.extractall("wheel")
    program = "import sys; sys.path.insert(0, 'wheel'); import gametree; assert 'wheel' in gametree.__file__; "
    program += "print(gametree.label('[[3, 5], [2]]').value)"
    assert subprocess.check_output([sys.executable, "-I", "-c", program], text=True).strip() == "3"


def test_the_wheel_of_python_chess_carries_its_licence():
    [wheel] = installed_wheel("chess").values()
    assert any(b"GNU GENERAL PUBLIC LICENSE" in data for path, data in read_zip(wheel).items() if "licenses/" in path)
