"""Real pip and uv, installing into a real venv."""

import json
import shutil
import subprocess
import sys
import venv
import zipfile
from pathlib import Path

import pytest
from packaging.utils import canonicalize_name

from tests.rig.python_index import REAL_WHEELS, release

SITE = f"lib/python3.{sys.version_info.minor}/site-packages"
_QUIET = {
    "PIP_CONFIG_FILE": "/dev/null",
    "PIP_DISABLE_PIP_VERSION_CHECK": "1",
    "PIP_NO_CACHE_DIR": "1",
    "UV_NO_CACHE": "1",
    "UV_NO_CONFIG": "1",
}


def unpacked(tool: str) -> Path:
    """`tool` is as in `pip-23.0.1`."""
    wheel = next(REAL_WHEELS.glob(f"{tool}-*.whl"), None) or pytest.skip(
        f"needs {tool}: see tests/rig/install-tools.sh"
    )
    if not (folder := REAL_WHEELS / tool).exists():
        zipfile.ZipFile(wheel).extractall(draft := REAL_WHEELS / f"{tool}.draft")
        for script in draft.glob("*/scripts/*"):
            script.chmod(0o755)
        draft.rename(folder)
    return folder


class Real:
    def __init__(self, folder: Path) -> None:
        self._prefix, self._work = folder / "venv", folder / "work"
        self._variables = {
            **_QUIET,
            "VIRTUAL_ENV": str(self._prefix),
            "HOME": str(folder),
            "PATH": "/usr/bin:/bin",
        }
        self._workers: dict[str, subprocess.Popen] = {}
        venv.create(self._prefix, symlinks=True)
        self._work.mkdir()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for worker in self._workers.values():
            worker.communicate()

    def answer(self, command) -> dict:
        """What is installed afterwards, or None if it fails, with what it said."""
        shutil.rmtree(site := self._prefix / SITE)
        site.mkdir()
        files = {
            site / path: text for each in command.installed for path, text in release(each).members.items()
        }
        for path, text in (files | {self._work / name: text for name, text in command.files.items()}).items():
            path.parent.mkdir(exist_ok=True)
            path.write_text(text)
        status, said = (self._uv if command.tool.startswith("uv") else self._pip)(command)
        pairs = (path.name.removesuffix(".dist-info").split("-") for path in site.glob("*.dist-info"))
        packages = {canonicalize_name(name): version for name, version in pairs}
        return {"packages": None if status else packages, "said": said[-1500:]}

    def _uv(self, command):
        uv = next(unpacked(command.tool).glob("*/scripts/uv"))
        cache = {"UV_NO_CACHE": "0", "UV_CACHE_DIR": str(self._work.parent / "cache")}
        variables = self._variables | cache | command.variables
        done = subprocess.run(
            [uv, "pip", "install", *command.words], cwd=self._work, env=variables, capture_output=True
        )
        return done.returncode, done.stderr.decode()

    def _pip(self, command):
        if command.tool not in self._workers:
            self._workers[command.tool] = subprocess.Popen(
                [self._prefix / "bin/python", "-c", Path(__file__).with_name("worker.py").read_text()],
                cwd=self._work,
                env=self._variables | {"PYTHONPATH": str(unpacked(command.tool))},
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                text=True,
            )
        worker, log = self._workers[command.tool], self._work / "log"
        log.write_text("")
        words = ["install", "--quiet", "--no-compile", *command.words]
        print(json.dumps([words, command.variables, str(log)]), file=worker.stdin, flush=True)
        return int(worker.stdout.readline()), log.read_text()
