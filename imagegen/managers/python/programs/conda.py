"""conda and mamba, only as far as they say which Python an environment has."""

import posixpath
import re
from collections.abc import Sequence
from itertools import pairwise

from imagegen.machine.paths import Under, parent_of
from imagegen.machine.values import Status, is_known
from imagegen.managers.python.environments import changes
from imagegen.shell.interface import Shell
from imagegen.shell.programs import opaque
from imagegen.shell.programs.search import path_folders
from imagegen.shell.signals import Unmodelled

_PYTHON = re.compile(r"(?:.*::)?python ?==?(3\.\d+(?:\.\d+)?)(?:\.\*)?")
_CONDAS_FOLDER = re.compile(r"(.*(?:conda|forge)\d?)/(?:conda)?bin")
_TAKE_VALUES = ("-n", "--name", "-p", "--prefix", "-c", "--channel", "-r", "--root-prefix")


def _root(shell: Shell, word: str, values: dict[str, str]) -> str | None:
    if (
        named := values.get("-r")
        or values.get("--root-prefix")
        or shell.process.environment().get("MAMBA_ROOT_PREFIX")
    ):
        return shell.path(named)
    folders = [parent_of(shell.path(word))] if "/" in word else path_folders(shell)
    found = next(filter(None, map(_CONDAS_FOLDER.fullmatch, folders)), None)
    return found[1] if found and posixpath.basename(word) != "micromamba" else None


def run(shell: Shell, argv: Sequence[str]) -> Status:
    verb, words = "".join(argv[1:2]), argv[2:]
    values = {option: value for option, value in pairwise(words) if option in _TAKE_VALUES}
    packages = [word for word in words if not word.startswith("-") and word not in values.values()]
    root = _root(shell, argv[0], values)
    if (
        root is None
        or not is_known(root, *argv)
        or any(word.startswith("--") and "=" in word for word in words)
    ):
        raise Unmodelled
    home = shell.process.home
    if verb in ("clean", "config", "tos", "info", "list"):
        return opaque.may_make_files(
            shell, "`conda`", paths=Under((f"{root}/pkgs", f"{root}/.condarc", f"{home}/.condarc"))
        )
    if verb not in ("create", "install") or {"-f", "--file", "--clone"} & set(words):
        raise Unmodelled
    name, path = values.get("-n") or values.get("--name"), values.get("-p") or values.get("--prefix")
    active = shell.process.value("CONDA_PREFIX") or root
    prefix = (
        shell.path(path) if path else root if name == "base" else f"{root}/envs/{name}" if name else active
    )
    if not is_known(prefix):
        raise Unmodelled
    version = next((found[1] for found in map(_PYTHON.fullmatch, packages) if found), None)
    has_only_python = verb == "create" and all(word == "pip" or _PYTHON.fullmatch(word) for word in packages)
    # conda writes no settings for pip, and a Python that it replaces is named on its command line.
    settings = (f"{prefix}/pip.conf", f"{prefix}/pyvenv.cfg")
    written = Under(
        (
            f"{root}/pkgs",
            f"{home}/.conda",
            f"{home}/.cache",
            f"{home}/.mamba",
            *[prefix] * (not has_only_python),
        ),
        settings,
    )
    status = opaque.may_make_files(shell, "`conda`", paths=written)
    if version:
        python = changes.make_python(shell, prefix, version)
        changes.seed(shell, python, {"setuptools": "", "wheel": ""})
        if not has_only_python:
            changes.doubt_packages(shell, python.scheme, "`conda`")
    return status
