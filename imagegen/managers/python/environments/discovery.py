"""How uv finds a Python, or fetches one."""

import posixpath
import re
from collections.abc import Iterator

from packaging.specifiers import SpecifierSet

from imagegen import codes
from imagegen.machine.doubts import Doubt
from imagegen.machine.paths import Under
from imagegen.machine.values import is_known, to_text, why_unknown
from imagegen.managers.python.command.options import Options
from imagegen.managers.python.command.surroundings import Surroundings
from imagegen.managers.python.command.uv import folders_up
from imagegen.managers.python.environments import changes
from imagegen.managers.python.environments.doubts import doubt_at
from imagegen.managers.python.environments.interpreters import interpreter_in, on_path, python_at, target_of
from imagegen.managers.python.environments.python import Python
from imagegen.managers.python.errors import Refused, Undecided
from imagegen.managers.python.formats.archives import python_range
from imagegen.shell.interface import Shell

_VERSION = re.compile(r"(?:c?python[@-]?)?(3(?:\.\d+){0,2})?")
_MINORS = range(15, 7, -1)


def range_of(request: str) -> SpecifierSet:
    """`3.11`, `python3.11` or `>=3.11`."""
    if found := _VERSION.fullmatch(request):
        return SpecifierSet(f"=={found[1] or 3}.*")
    if re.fullmatch(r"[<>=~!][<>=~!\d.*, ]+", request):
        return python_range(request)
    cause = to_text(request) if is_known(request) else why_unknown(request)
    raise Undecided(f"the check cannot tell which Python is meant by {cause}")


class Discovery:
    def __init__(self, shell: Shell, around: Surroundings, options: Options) -> None:
        self._shell = shell
        self._around = around
        self._options = options
        data = around.variables.get("XDG_DATA_HOME") or f"{around.home}/.local/share"
        self.folder = around.path(around.variables.get("UV_PYTHON_INSTALL_DIR") or f"{data}/uv/python")
        """Where uv keeps the Pythons that it fetches."""

    def _fits(self, python: Python, wanted: SpecifierSet) -> bool:
        return target_of(self._shell.machine, python).is_in(wanted)

    def _at(self, name: str) -> Python:
        path = interpreter_in(self._shell.files, self._around.path(name))
        if self._shell.files.find(path) is None and self._around.whole:
            raise Refused(codes.PYTHON_MISSING, f"uv is pointed at {to_text(name)}, where there is no Python")
        return python_at(self._shell.machine, path)

    def _on_path(self, wanted: SpecifierSet) -> Iterator[Python]:
        """Folder by folder, the plain names before those with a version."""
        caveats, variables = self._around.caveats, self._around.variables
        names = ["python3", "python", *(f"python3.{minor}" for minor in _MINORS)]
        paths = [path for name in names for path in on_path(self._shell, name, caveats)]
        folders = [self._around.path(folder) for folder in variables.get("PATH", "").split(":")]
        paths.sort(
            key=lambda path: folders.index(folder) if (folder := posixpath.dirname(path)) in folders else 0
        )
        pythons = (python_at(self._shell.machine, path) for path in paths)
        return (python for python in pythons if self._fits(python, wanted))

    def _managed(self, wanted: SpecifierSet) -> Iterator[Python]:
        for name in reversed(self._shell.files.listing(self.folder)):
            if name.startswith("cpython-3"):
                python = python_at(self._shell.machine, f"{self.folder}/{name}/bin/python3")
                yield from [python] * self._fits(python, wanted)

    def environment(self, takes_any: bool = False) -> Python:
        """What `uv pip` changes: a venv, unless it is told otherwise."""
        around, request = self._around, self._options.last("--python") or "3"
        if "/" in request or (
            not _VERSION.fullmatch(request) and self._shell.files.is_directory(around.path(request))
        ):
            return self._at(request)
        wanted, is_system = range_of(request), self._options.is_on("--system")
        for python in () if is_system else self._venvs():
            if self._fits(python, wanted):
                return python
        for python in self._on_path(wanted):
            if takes_any or python.is_venv != is_system:
                return python
        if (is_system or takes_any) and (python_found := next(self._managed(wanted), None)):
            return python_found
        if is_system or takes_any or not around.whole or around.variables.get("CONDA_PREFIX"):
            raise Undecided("the check finds no Python for it")
        around.caveats += [*around.unread_settings, *around.possible_settings]
        version = "" if request == "3" else f" with Python {to_text(request)}"
        fix = "run `uv venv /opt/venv` first and set `ENV VIRTUAL_ENV=/opt/venv`; or add --system"
        raise Refused(codes.PYTHON_MISSING, f"uv finds no venv{version} to install into", fix=fix)

    def _venvs(self) -> Iterator[Python]:
        if active := self._around.variables.get("VIRTUAL_ENV"):
            yield self._at(f"{active}/bin/python")
        for folder in folders_up(self._around.directory):
            for prefix in (folder, posixpath.join(folder, ".venv")):
                settings = posixpath.join(prefix, "pyvenv.cfg")
                if (found := self._shell.files.find(settings)) and found.kind == "file":
                    yield self._at(prefix)
                    return
                self._around.caveats += filter(None, [doubt_at(self._shell.files, settings)])

    def request(self, folder: str) -> str | None:
        """What --python or a .python-version file asks for."""
        if named := self._options.last("--python"):
            return named
        for above in () if self._options.has("--no-config") else folders_up(folder):
            if (
                found := self._shell.files.find(posixpath.join(above, ".python-version"))
            ) and found.kind == "file":
                return next(
                    (line.strip() for line in found.content.splitlines() if line[:1] not in "#"), None
                )
        return None

    def base(self, request: str | None, requires_python: str = "") -> Python:
        """What a new venv is made from. uv prefers a Python of its own, and fetches one if none fits."""
        if request and "/" in request:
            return self._at(request)
        wanted = range_of(request) if request else python_range(requires_python)
        preference = self._around.variables.get("UV_PYTHON_PREFERENCE") or self._options.last(
            "--python-preference"
        )
        own = (
            []
            if preference == "only-system" or self._options.has("--no-managed-python")
            else [*self._managed(wanted)]
        )
        is_own_only = preference == "only-managed" or self._options.has("--managed-python")
        others = iter(()) if is_own_only or (own and preference != "system") else self._on_path(wanted)
        if python := next(others, None) or next(iter(own), None):
            return python
        if not self._around.whole and not re.search(r"==3\.\d", str(wanted)):
            raise Undecided("which Python the image has is not known")
        return self.fetch(wanted)

    def fetch(self, wanted: SpecifierSet) -> Python:
        minors = [minor for minor in _MINORS if any(f"3.{minor}.{patch}" in wanted for patch in range(40))]
        if len(minors) != 1:
            raise Undecided("uv fetches the newest Python that it knows of, and the check cannot tell which")
        exact = re.search(r"==(3\.\d+\.\d+)", str(wanted))
        version = exact[1] if exact else f"3.{minors[0]}"
        machine = target_of(self._shell.machine, Python("", version, "")).machine
        changes.make_folders(self._shell, self.folder)
        # The real folder is named after a patch release that is not known here.
        self._shell.files = self._shell.files.doubting(Doubt("uv", Under((self.folder,)), changes=False))
        prefix = f"{self.folder}/cpython-{version}-linux-{machine}-gnu"
        return changes.make_python(self._shell, prefix, version, is_managed=True)
