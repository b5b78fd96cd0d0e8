"""Which Python a command means."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import replace

from imagegen.machine.filesystem import FileSystem
from imagegen.machine.machine import Machine
from imagegen.machine.paths import SYSTEM_FOLDERS, normalised, parent_of
from imagegen.machine.values import is_known, to_text, why_unknown
from imagegen.managers.python.environments import debian
from imagegen.managers.python.environments.doubts import doubt_at, doubt_of, may_be_removed
from imagegen.managers.python.environments.python import Python
from imagegen.managers.python.errors import Undecided
from imagegen.managers.python.formats.target import MACHINES, NEWEST_GLIBC, Target
from imagegen.shell.interface import Shell
from imagegen.shell.programs.search import path_folders

_USUAL_FOLDERS = re.compile(r"(/usr(/local(/cuda|/nvidia|/mpi)?)?|/opt/rocm[^/]*|.*/\.(local|cargo)|)/s?bin")
_MINOR = re.compile(r"python(3\.\d+)")


def on_path(shell: Shell, word: str, caveats: list[str]) -> Iterator[str]:
    """The programs of this name, in PATH's order. `caveats` gets what may have put another one first."""
    for folder in [""] if "/" in word else path_folders(shell):
        path = normalised(shell.path(folder), word)
        if not is_known(folder, path):
            raise Undecided(
                f"which `{to_text(posixpath.basename(word))}` runs depends on {why_unknown(folder, path)}"
            )
        if (found := shell.files.find(path)) is None or found.kind == "directory":
            continue
        if found.kind == "file" or _is_apts(shell.machine, path):
            yield path
        elif doubt := doubt_of(found, path):
            # A folder such as /opt/conda/bin is on PATH for the sake of its Python.
            if not _USUAL_FOLDERS.fullmatch(parent_of(path)):
                raise Undecided(f"which Python runs is not known: {doubt}")
            caveats.append(doubt)


def _is_apts(machine: Machine, path: str) -> bool:
    folder, name = posixpath.split(machine.files.resolve(path))
    if folder not in SYSTEM_FOLDERS:
        return False
    if name.startswith("pip"):
        is_named = name in ("pip", "pip3", f"pip{debian.default_minor(machine)}")
        return is_named and debian.upstream(machine, "python3-pip") is not None
    return debian.python_version(machine, name) is not None


def located(shell: Shell, word: str, caveats: list[str]) -> str:
    if path := next(on_path(shell, word, caveats), None):
        return path
    raise Undecided(f"`{to_text(word)}` is in no part of the image that was read, so its Python is not known")


def python_behind(shell: Shell, word: str, caveats: list[str]) -> Python:
    """The one that a command such as `python3` starts."""
    return python_at(shell.machine, located(shell, word, caveats))


def python_at(machine: Machine, path: str) -> Python:
    """Raises Undecided."""
    files = machine.files
    path = posixpath.join(files.resolve(parent_of(path)), posixpath.basename(path))
    prefix = parent_of(parent_of(path))
    settings = files.find(posixpath.join(prefix, "pyvenv.cfg"))
    if settings is None or settings.kind != "file":
        return replace(_installation(machine, path), executable=path)
    if not is_known(settings.content):
        raise Undecided(f"{to_text(prefix)}/pyvenv.cfg is {why_unknown(settings.content)}")
    values = dict(re.findall(r"(?m)^([\w-]+) *= *(.*?)\s*$", settings.content))
    try:
        base = _installation(machine, path)
    except Undecided:
        if not (
            version := re.match(r"3\.\d+(\.\d+)?", values.get("version") or values.get("version_info", ""))
        ):
            raise
        base = Python(path, version[0], parent_of(values.get("home", path)))
    return Python(
        path, base.version, prefix, base=base, sees_base=values.get("include-system-site-packages") == "true"
    )


def interpreter_in(files: FileSystem, path: str) -> str:
    """`--python` takes an environment's folder too."""
    return f"{path}/bin/python" if files.is_directory(path) else path


def _installation(machine: Machine, path: str) -> Python:
    files = machine.files
    real = files.resolve(path)
    folder, name = posixpath.split(real)
    if folder in SYSTEM_FOLDERS and name == "python" and machine.has_package("python-is-python3"):
        return _installation(machine, "/usr/bin/python3")
    if (
        folder in SYSTEM_FOLDERS
        and name.startswith("python3")
        and (version := debian.python_version(machine, name))
    ):
        return Python(real, version, "/usr", is_debian=True)
    prefix, file = parent_of(folder), files.find(real)
    minors = (
        [name] if _MINOR.fullmatch(name) else list(filter(_MINOR.fullmatch, files.listing(f"{prefix}/lib")))
    )
    is_python_3 = re.fullmatch(r"python(3[\d.]*)?", name)
    if not file or file.kind != "file" or len(minors) != 1 or not is_python_3 or folder in SYSTEM_FOLDERS:
        raise Undecided(f"the check cannot tell which Python {to_text(path)} is")
    return Python(real, _with_patch(machine, prefix, minors[0].removeprefix("python")), prefix)


def _with_patch(machine: Machine, prefix: str, minor: str) -> str:
    """conda, pyenv and uv have it in a name, and the official images in a variable."""
    base = machine.system.base
    names = [
        *(name for name in machine.files.listing(f"{prefix}/conda-meta") if name.startswith("python-3")),
        prefix,
        base.env.get("PYTHON_VERSION", "") if base and prefix == "/usr/local" else "",
    ]
    return found[0] if (found := re.search(rf"{re.escape(minor)}\.\d+", " ".join(names))) else minor


def python_of_script(machine: Machine, path: str) -> str:
    """The interpreter that a script such as `pip` names, or that it was installed for."""
    files = machine.files
    path = files.resolve(path)
    folder, name = posixpath.split(path)
    if (script := files.find(path)) and (named := re.match(r"#! ?(/\S*python[\d.]*)\s", script.content)):
        return named[1]
    if folder in SYSTEM_FOLDERS and name != "pip2" and machine.has_package("python3-pip"):
        return "/usr/bin/python3"
    for sibling in () if folder in SYSTEM_FOLDERS else ("python3", "python"):
        if (
            (found := files.find(f"{folder}/{sibling}"))
            and found.kind == "file"
            and _has_sites(files, folder)
        ):
            return f"{folder}/{sibling}"
    owners = [
        library
        for library in filter(_MINOR.fullmatch, files.listing("/usr/local/lib"))
        if any(
            each.startswith(name.rstrip("0123456789.") + "-")
            for each in files.listing(f"/usr/local/lib/{library}/dist-packages")
        )
    ]
    if folder == "/usr/local/bin" and len(owners) == 1:
        return f"/usr/bin/{owners[0]}"
    raise Undecided(f"the check cannot tell which Python {to_text(path)} belongs to")


def _has_sites(files: FileSystem, folder: str) -> bool:
    library = f"{parent_of(folder)}/lib"
    return any(files.is_directory(f"{library}/{name}/site-packages") for name in files.listing(library))


def management(machine: Machine, python: Python) -> tuple[bool, str | None]:
    """Whether it is marked as externally managed (PEP 668), and what may have taken the mark away."""
    path = f"{python.library}/EXTERNALLY-MANAGED"
    if python.is_venv or (found := machine.files.find(path)) is None:
        return False, None
    if found.kind == "file":
        return True, doubt_of(found, path)
    is_marked = python.is_debian and debian.marks_as_managed(machine, python.version)
    return is_marked, doubt_at(machine.files, path) or may_be_removed(machine.files, path)


def target_of(machine: Machine, python: Python, knows_glibc_tags: bool = True) -> Target:
    architecture = MACHINES.get(machine.system.architecture, machine.system.architecture)
    loader = machine.files.find(f"/lib/ld-musl-{architecture}.so.1")
    is_musl = not machine.is_debian and loader is not None and loader.kind == "file"
    return Target(
        python.version, architecture, debian.glibc(machine) or NEWEST_GLIBC, is_musl, knows_glibc_tags
    )
