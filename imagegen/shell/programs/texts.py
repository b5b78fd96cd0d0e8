"""The text that a program with no model is given to run, which shows what it may do."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import filterfalse, islice, pairwise

from imagegen.machine.files import File
from imagegen.machine.paths import normalised
from imagegen.machine.values import is_known
from imagegen.shell.interface import Shell
from imagegen.shell.signals import Unmodelled

MAX_FILES = 32
_INTERPRETER = re.compile(r"python[\d.]*|perl|ruby|node|php|lua[\d.]*|tclsh|expect|[zk]sh")
_SCRIPT = re.compile(r"(?<![\w./+-])[\w./+-]+\.(?:sh|bash|py|pl|rb|js|mk)\b")
_IMPORT = re.compile(r"(?m)^[ \t]*(?:from|import)[ \t]+([\w.]+)")


def _own(shell: Shell, name: str) -> File | None:
    file = shell.files.written_file(shell.path(name)) if _may_be_a_path(name) else None
    return file if file and (file.written_at or file.origin) else None


def _may_be_a_path(word: str) -> bool:
    return 0 < len(word) < 256 and "\n" not in word


def texts_given(shell: Shell, argv: Sequence[str]) -> list[str]:
    """Its arguments, its input, and the user's scripts that it names. For make, the recipes of its goals."""
    name = posixpath.basename(argv[0])
    named = [
        word for word in argv if word is argv[0] or _SCRIPT.fullmatch(word) or _INTERPRETER.fullmatch(name)
    ]
    scripts = (file.content for word in named if (file := _own(shell, word)))
    recipes = _recipes(shell, argv) if name in ("make", "gmake") else ()
    return [" ".join([*argv[1:], shell.peek()]), *scripts, *recipes]


@lru_cache(maxsize=256)
def _paths_named_in(text: str, folders: tuple[str, ...], modules: tuple[str, ...]) -> list[str]:
    """Where the scripts and modules that it names may be."""
    scripts, imports = _named_in(text)
    names = [*scripts, *(each.replace(".", "/") + ".py" for each in (*modules, *imports))]
    return sorted({normalised(folder, name) for name in names[:200] for folder in folders})


@lru_cache(maxsize=256)
def _named_in(text: str) -> tuple[list[str], list[str]]:
    return list(dict.fromkeys(_SCRIPT.findall(text))), _IMPORT.findall(text)


def texts_behind(shell: Shell, argv: Sequence[str], texts: Sequence[str]) -> Iterator[str]:
    """The user's further scripts and modules that those texts name, up to MAX_FILES."""
    words = list(filter(_may_be_a_path, argv))
    named = dict.fromkeys([".", *(word for word in words if "/" in word), *map(posixpath.dirname, words)])
    folders = tuple(map(shell.path, islice(named, 8)))
    pending, tried = list(texts), set[str]()
    modules = tuple(word for option, word in pairwise(argv) if option == "-m")
    for text in pending:
        for path in filterfalse(tried.__contains__, _paths_named_in(text, folders, modules)):
            tried.add(path)
            if len(pending) - len(texts) < MAX_FILES and (file := _own(shell, path)):
                pending.append(file.content)
                yield file.content


def runs_unread_script(shell: Shell, argv: Sequence[str]) -> bool:
    """Whether an interpreter is given a stranger's script, other than one that builds a Python package."""
    if not _INTERPRETER.fullmatch(posixpath.basename(argv[0])) or {"-m", "-c", "-e"} & set(argv):
        return False
    script = next((word for word in argv[1:] if not word.startswith("-")), None)
    file = shell.find(script) if script else File("file", shell.peek())
    is_known_kind = script and posixpath.basename(script) in ("setup.py", "get-pip.py")
    return bool(file and not is_known(file.content) and not is_known_kind)


@lru_cache(maxsize=256)
def _commands_of(makefile: str, goals: tuple[str, ...]) -> list[str]:
    from imagegen.shell.recipes import Recipes

    return list(Recipes(makefile).commands_of(goals))


def _recipes(shell: Shell, argv: Sequence[str]) -> Sequence[str]:
    from imagegen.shell.makefile import USUAL_NAMES, MakeCall, read_call

    call = MakeCall()
    with suppress(Unmodelled):
        call = read_call(argv)
    paths = (posixpath.join(*call.folders, name) for name in call.files or USUAL_NAMES)
    file = next(filter(None, (_own(shell, path) for path in paths)), None)
    return _commands_of(file.content if file else "", tuple(call.goals))
