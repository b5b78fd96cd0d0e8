"""python itself: the modules and scripts that install, and the one-liners that only print."""

import posixpath
import re
from collections.abc import Sequence
from contextlib import suppress

from imagegen.machine.values import Status, first_unknown, is_known
from imagegen.managers.python.environments.interpreters import python_behind
from imagegen.managers.python.environments.python import Python
from imagegen.managers.python.errors import Undecided
from imagegen.managers.python.programs import oneliners
from imagegen.managers.python.programs.running import Run, only_prints
from imagegen.shell.interface import Shell
from imagegen.shell.signals import Unmodelled

_FLAGS = re.compile(r"-[bBdEIOPqsSuv]+|-[WX].+")
_GET_PIP = re.compile(r"get-?pip\.py$")


def run(shell: Shell, argv: Sequence[str]) -> Status:
    words = list(argv[1:])
    while words and _FLAGS.fullmatch(words[0]):
        words.pop(0)
    if words and re.fullmatch(r"-[mc].+", words[0], re.DOTALL):
        words[:1] = words[0][:2], words[0][2:]
    first, second = [*words, "", ""][:2]
    if first == "-m" and second == "uv":
        from imagegen.managers.python.programs import uv

        return uv.as_module(shell, argv[0], words[2:])
    if first == "-m" and second in ("pip", "venv", "virtualenv", "ensurepip"):
        return _install(shell, argv[0], second, words[2:])
    if _is_get_pip(shell, first):
        return _install(shell, argv[0], "get-pip", words[1:])
    if first in ("-V", "--version") or (first == "-c" and is_known(second) and oneliners.only_prints(second)):
        python = _if_known(shell, argv[0])
        if python and (output := oneliners.output(second if first == "-c" else None, python)) is not None:
            shell.write(output)
            return 0
        return only_prints(shell, "python")
    if posixpath.basename(first) == "setup.py" and (python := _if_known(shell, argv[0])):
        from imagegen.managers.python.diagnose.gpu import before_setup
        from imagegen.managers.python.programs.installing import visible_packages

        started, script = Run(shell, "python"), shell.find(first)
        if script and {"install", "develop", "build", "build_ext", "bdist_wheel"} & set(words):
            started.warn(before_setup(shell, script.content, visible_packages(started, python)))
    raise Unmodelled


def _is_get_pip(shell: Shell, word: str) -> bool:
    file = shell.find(word) if word not in ("", "-") else None
    source = first_unknown(file.content if file else shell.peek() if word in ("", "-") else "")
    return bool(file and _GET_PIP.search(word)) or bool(source and _GET_PIP.search(source.url or ""))


def _if_known(shell: Shell, word: str) -> Python | None:
    caveats: list[str] = []
    with suppress(Undecided):
        python = python_behind(shell, word, caveats)
        return None if caveats else python
    return None


def _install(shell: Shell, word: str, module: str, words: Sequence[str]) -> Status:
    """Only these modules need the resolvers, which are slow to load."""
    from imagegen.managers.python.programs import pip, venv

    tool, model = {
        "pip": ("pip", pip.as_module),
        "get-pip": ("pip", venv.get_pip),
        "venv": ("venv", venv.as_module),
        "virtualenv": ("virtualenv", venv.as_virtualenv),
        "ensurepip": ("ensurepip", venv.ensurepip),
    }[module]
    started = Run(shell, tool)
    if tool in ("venv", "virtualenv"):
        started.writes = tuple(each for each in words if not each.startswith("-"))
    return started.end(lambda: model(started, python_behind(shell, word, started.around.caveats), words))
