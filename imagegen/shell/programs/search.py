"""Finding a program on PATH, or proving that it is not there."""

import re
from functools import lru_cache

from imagegen import codes
from imagegen.findings import Finding, Kind, Repair
from imagegen.image.base import DEFAULT_PATH
from imagegen.machine.doubts import Doubt
from imagegen.machine.modes import is_executable
from imagegen.machine.paths import SYSTEM_FOLDERS, Listable, normalised
from imagegen.machine.values import is_known, to_text, unknown
from imagegen.shell.interface import Shell
from imagegen.shell.programs.unpacked import UnpackedFiles

NOT_FOUND = 127
# What a slip in a Dockerfile leaves in the place of a command.
_NO_PROGRAM = re.compile(r"apt-get.+|RUN|ENV|ARG|COPY|WORKDIR|\w+=.*|\[.+|-.+|.*\xc2\xa0.*|.*\r")
_FOR_PACKAGE_STEPS = re.compile(r"(add-)?apt(-.*)?|dpkg(-query)?|curl|wget|gpg|sudo|lsb_release")
_OF_WSL_ALONE = ("wslinfo", "wslpath")
_ADVICE = {
    "nvidia-smi": "no GPU or driver is present during a build: run it when the container starts",
    "nvcc": "use a devel base image, or install cuda-nvcc for this CUDA",
    "python": "run python3, or install python-is-python3 before this line",
    "systemctl": "no systemd runs in a build or in a container: leave the command out",
    **dict.fromkeys(("apk", "dnf", "microdnf", "yum", "zypper", "tdnf", "pacman"), ""),
}
_USUAL_FOLDERS = (
    "/opt/conda/bin",
    "/opt/venv/bin",
    "/usr/local/cuda/bin",
    "/opt/rocm/bin",
    "/usr/local/go/bin",
)


def path_folders(shell: Shell) -> list[str]:
    folders = (shell.process.value("PATH") or DEFAULT_PATH).split(":")
    if shell.process.bash and (home := shell.process.value("HOME")):
        return [home + folder[1:] if folder.startswith("~/") else folder for folder in folders]
    return folders


def locate(shell: Shell, name: str) -> str | None:
    """A program's path, which may be an unknown value, or None when there is certainly none."""
    files = shell.files
    paths = _paths_for(name, shell.process.directory, ("",) if "/" in name else tuple(path_folders(shell)))
    for path in paths:
        if files.written_file(path) and (found := files.find(path)):
            # A file of the user's without its x bit is passed over. What an image holds there is a program.
            is_usable = is_executable(found.mode) or not (found.origin or found.written_at)
            if is_usable or "/" in name:
                return path
    if _is_no_program(shell, name) or name.rpartition("/")[2] in _OF_WSL_ALONE:
        return None
    if shell.process.unset_means and "/" not in name:
        return _undecided(name)
    doubts: list[tuple[str, Doubt]] = []
    for path in paths:
        if (found := files.find(path)) and (found.kind == "unknown" or found.doubts or "/" in name):
            # A closer look may download, so it is taken only if it could settle every doubt.
            makers = found.doubts if found.kind == "unknown" else ()
            if not makers or not all(isinstance(doubt.paths, Listable) for doubt in makers):
                return _undecided(name)
            doubts += [(files.resolve(path), doubt) for doubt in makers]
    return None if all(_is_ruled_out(shell, path, doubt) for path, doubt in doubts) else _undecided(name)


@lru_cache(maxsize=1024)
def _paths_for(name: str, directory: str, folders: tuple[str, ...]) -> list[str]:
    return [normalised(normalised(directory, each), name) if is_known(each[:1]) else each for each in folders]


def is_in_no_archive(shell: Shell, path: str) -> bool:
    """Whether only archives could have made a path, and a closer look shows that none has."""
    doubts = found.doubts if (found := shell.files.find(path)) and found.kind == "unknown" else ()
    are_archives = bool(doubts) and all(isinstance(doubt.paths, UnpackedFiles) for doubt in doubts)
    return are_archives and "*" not in path and all(_is_ruled_out(shell, path, doubt) for doubt in doubts)


def _undecided(name: str) -> str:
    return unknown(f"whether `{to_text(name)}` is installed")


def _is_ruled_out(shell: Shell, path: str, doubt: Doubt) -> bool:
    if shell.machine.system.replaying:
        return False
    if isinstance(doubt.paths, UnpackedFiles):
        return doubt.paths.lacks(shell, path)
    return any(manager.rules_out(shell, path, doubt) for manager in shell.outside.managers)


def _is_no_program(shell: Shell, word: str) -> bool:
    """Whether a word cannot be the name of a program, whatever may have been installed."""
    is_foreign = _ADVICE.get(word) == "" and shell.machine.is_debian and not shell.machine.has_package(word)
    return "/" not in word and (is_foreign or bool(_NO_PROGRAM.fullmatch(word)))


def refuse_missing(shell: Shell, word: str, needed_by: str = "") -> int:
    """127, with the failure reported, if a program is proven to be missing."""
    if shell.machine.system.replaying or not is_known(word) or locate(shell, word) is not None:
        return 0
    return report_missing(shell, word, needed_by)


def report_missing(shell: Shell, word: str, needed_by: str = "") -> int:
    name, shown = (
        word.rpartition("/")[2],
        to_text(word).replace("\xa0", "<no-break space>").replace("\r", "<CR>"),
    )
    message = f"`{shown}` is not in the image" + f", and {needed_by} needs it" * bool(needed_by)
    fix, repairs = _ADVICE.get(name) or None, tuple[Repair, ...]()
    if "<" in shown:
        fix = "remove that character: the shell takes it for part of a word"
    elif elsewhere := _off_the_path(shell, word):
        message = f"`{shown}` is not found, because PATH is {to_text(':'.join(path_folders(shell)))}"
        is_system = elsewhere in SYSTEM_FOLDERS
        fix = (
            "keep $PATH in the new PATH" if is_system else f"if it is in {elsewhere}, put that folder on PATH"
        )
    elif word.rpartition("/")[0] in ("", *SYSTEM_FOLDERS) and not _is_no_program(shell, name):
        offers = (manager.package_with(shell, name) for manager in shell.outside.managers)
        if package := next(filter(None, offers), None):
            fix, repairs = fix or f"install {package} before this line", (Repair(packages=(package,)),)
    is_vital = _FOR_PACKAGE_STEPS.fullmatch(name) or _is_no_program(shell, name)
    unproven = Kind.UNKNOWN if is_vital else Kind.UNCHECKED
    shell.report(
        Finding(Kind.ERROR, codes.COMMAND_NOT_FOUND, message, fix=fix, repairs=repairs, unproven=unproven)
    )
    return shell.complain(message, NOT_FOUND)


def _off_the_path(shell: Shell, word: str) -> str | None:
    """A folder that has the program, or was made by something that may have put it there."""
    if "/" in word:
        return None
    home = shell.process.user.home_folder
    homes = (f"{home}/{folder}/bin" for folder in (".local", ".cargo", "miniconda3", "miniforge3"))
    for folder in (*SYSTEM_FOLDERS, *_USUAL_FOLDERS, *homes):
        found = shell.files.find(f"{folder}/{word}")
        is_likely = found and word in folder and folder not in path_folders(shell)
        if found and (found.kind == "file" or is_likely):
            return folder
    return None
