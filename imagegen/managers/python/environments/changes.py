"""What making a venv, and installing or removing packages, does to a machine's files."""

import posixpath
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from imagegen.machine import modes
from imagegen.machine.doubts import Doubt
from imagegen.machine.files import File
from imagegen.machine.frames import Edits
from imagegen.machine.paths import Under, parent_of
from imagegen.machine.values import unknown
from imagegen.managers.python.environments.doubts import PackageFiles, doubt_of
from imagegen.managers.python.environments.python import Python, Scheme
from imagegen.managers.python.environments.sites import entry_files
from imagegen.managers.python.formats.installed import Installed
from imagegen.managers.python.formats.metadata import Metadata
from imagegen.managers.python.resolver.model import Candidate
from imagegen.shell.interface import Shell
from imagegen.table.versions import minor_of

_ACTIVATE = """\
deactivate () {{
    PATH="${{_OLD_VIRTUAL_PATH:-$PATH}}"
    unset VIRTUAL_ENV _OLD_VIRTUAL_PATH
}}
deactivate
_OLD_VIRTUAL_PATH="$PATH"
export VIRTUAL_ENV='{prefix}' PATH='{prefix}/bin':"$PATH"
"""
_PROGRAM = unknown("a program")


def _write(shell: Shell, files: Mapping[str, File], removed: Iterable[str] = ()) -> None:
    real = {shell.files.resolve(path, follow_last=False): file for path, file in files.items()}
    shell.files = shell.files.without(removed).with_frame(Edits(real))


def _tool_names(package: str, python: Python) -> tuple[str, ...]:
    """The scripts that must be found even where their wheel is not read."""
    if package == "pip":
        return "pip", "pip3", f"pip{python.minor}"
    return (package,) if package in ("uv", "virtualenv", "wheel") else ()


def _scripts(shell: Shell, python: Python, scheme: Scheme, names: Iterable[str]) -> dict[str, File]:
    script = shell.new_file(0o777)._replace(content=f"#!{python.executable}\n{_PROGRAM}")
    # uv is a binary, which people copy into images that have no Python.
    binary = script._replace(content=_PROGRAM)
    return {posixpath.join(scheme.scripts, name): binary if name == "uv" else script for name in names}


def make_folders(shell: Shell, *paths: str) -> None:
    for path in paths:
        shell.files = shell.files.with_directory(path, shell.new_directory())


def refusal_to_write(shell: Shell, folder: str) -> str | None:
    """Why this user is proven unable to make or fill a folder."""
    # What only a package can have made is root's, as its parent is.
    while (found := shell.files.find(folder)) is None or (
        found.kind == "unknown" and not doubt_of(found, folder)
    ):
        folder = parent_of(folder)
    return shell.refusal(folder, modes.WRITE | modes.EXECUTE, "write to")


def make_venv(shell: Shell, base: Python, prefix: str, sees_base: bool = False) -> Python:
    base = replace(base.base, executable=shell.files.resolve(base.executable)) if base.base else base
    name = posixpath.basename(base.executable)
    venv = Python(f"{prefix}/bin/{name}", base.version, prefix, base=base, sees_base=sees_base)
    # Where no venv is known to be, an earlier doubt is not taken to have left packages.
    if (old := shell.files.find(f"{prefix}/pyvenv.cfg")) is None or old.kind == "unknown":
        shell.files = shell.files.without([venv.scheme.site, f"{prefix}/pip.conf"])
    make_folders(shell, venv.scheme.site, venv.scheme.scripts, f"{prefix}/include")
    text = f"home = {parent_of(base.executable)}\ninclude-system-site-packages = {str(sees_base).lower()}\n"
    link = shell.new_file(0o777)._replace(kind="symlink")
    files = {
        f"{prefix}/pyvenv.cfg": shell.new_file()._replace(content=f"{text}version = {base.version}\n"),
        f"{prefix}/lib64": link._replace(content="lib"),
        f"{prefix}/bin/activate": shell.new_file()._replace(content=_ACTIVATE.format(prefix=prefix)),
        **{
            f"{prefix}/bin/{each}": link._replace(content=name)
            for each in ("python", "python3", f"python{base.minor}")
        },
        venv.executable: link._replace(content=base.executable),
    }
    others = ("activate.csh", "activate.fish", "activate_this.py", "Activate.ps1")
    shell.files = shell.files.doubting(
        Doubt("a venv", Under(tuple(f"{prefix}/bin/{n}" for n in others)), changes=False)
    )
    _write(shell, files)
    return venv


def make_python(shell: Shell, prefix: str, version: str, is_managed: bool = False) -> Python:
    """A Python that uv or conda has fetched."""
    minor = minor_of(version)
    python = Python(f"{prefix}/bin/python{minor}", version, prefix)
    shell.files = shell.files.without([python.library, f"{prefix}/pip.conf", f"{prefix}/pyvenv.cfg"])
    make_folders(shell, python.scheme.site, python.scheme.scripts)
    unlisted = Under((prefix,), (f"{python.library}/EXTERNALLY-MANAGED", f"{prefix}/pyvenv.cfg"))
    shell.files = shell.files.doubting(Doubt(f"Python {minor}", unlisted, changes=False))
    link = shell.new_file(0o777)._replace(kind="symlink", content=f"python{minor}")
    files = {python.executable: shell.new_file(0o777)._replace(content=_PROGRAM)}
    files |= {f"{prefix}/bin/python": link, f"{prefix}/bin/python3": link}
    files |= {f"{python.library}/EXTERNALLY-MANAGED": shell.new_file()} if is_managed else {}
    _write(shell, files)
    seed(shell, python, {"pip": ""})
    return python


def seed(shell: Shell, python: Python, versions: Mapping[str, str]) -> None:
    """Packages that come with a Python or a venv. They do not count as new."""
    files: dict[str, File] = {}
    for name, version in versions.items():
        files |= entry_files(python.scheme.site, Metadata(name, version), shell.new_file())[1]
        files |= _scripts(shell, python, python.scheme, _tool_names(name, python))
    make_folders(shell, python.scheme.site, python.scheme.scripts)
    shell.files = shell.files.doubting(
        Doubt("pip", PackageFiles(python.scheme.site, python.scheme.scripts, ()), changes=False)
    )
    _write(shell, files)


def remove(shell: Shell, python: Python, scheme: Scheme, packages: Iterable[Installed]) -> None:
    for package in packages:
        is_here = parent_of(package.path) == scheme.site
        tools = _scripts(shell, python, scheme, _tool_names(package.name, python) if is_here else ())
        shell.files = shell.files.without([package.path, *tools] if package.path else [])


def install(
    shell: Shell,
    python: Python,
    scheme: Scheme,
    candidates: Sequence[Candidate],
    indexes: Sequence[str],
    tool: str,
) -> None:
    """`indexes` are where the requirements come from that are not known."""
    files: dict[str, File] = {}
    wheels, are_scripts_listed = [], True
    for candidate in candidates:
        metadata = replace(
            candidate.metadata or Metadata(), name=candidate.name, version=str(candidate.version or "")
        )
        if metadata.doubt and not candidate.archive and candidate.location:
            doubt_packages(shell, scheme, f"the install of {candidate}")
        scripts = candidate.project.scripts if candidate.project else None
        link = candidate.archive.link if candidate.archive and candidate.archive.is_wheel else None
        are_scripts_listed &= (scripts is not None or link is not None) and not metadata.doubt
        if not candidate.name[0].isalnum():
            continue
        is_proven = candidate.version is not None and not (candidate.is_supposed or candidate.is_from_table)
        path, entry = entry_files(
            scheme.site, metadata, shell.new_file(), indexes if metadata.doubt else (), is_proven
        )
        files |= entry | _scripts(
            shell, python, scheme, (*_tool_names(candidate.name, python), *(scripts or ()))
        )
        wheels += [(path, link)] if link else []
    if candidates:
        make_folders(shell, scheme.site, scheme.scripts)
        paths = PackageFiles(scheme.site, scheme.scripts, tuple(wheels) if are_scripts_listed else None)
        shell.files = shell.files.doubting(Doubt(f"`{tool}`", paths, changes=False))
        _write(shell, files)


def doubt_packages(shell: Shell, scheme: Scheme, cause: str) -> None:
    """Any package may have been installed or replaced, with any script."""
    make_folders(shell, scheme.site, scheme.scripts)
    files = shell.files.doubting(Doubt(cause, PackageFiles(scheme.site, scheme.scripts, None), changes=False))
    shell.files = files.doubting(Doubt(cause, Under((scheme.site,))))
