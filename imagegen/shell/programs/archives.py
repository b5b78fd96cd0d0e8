"""tar and unzip: the programs and files that they need, and where they write."""

import re
from collections.abc import Sequence

from imagegen.machine import modes
from imagegen.machine.values import Status, is_known, to_text
from imagegen.shell.interface import Program, Shell
from imagegen.shell.programs import opaque
from imagegen.shell.programs.arguments import Arguments
from imagegen.shell.programs.downloads import fetched_if_small, source_of
from imagegen.shell.programs.search import refuse_missing
from imagegen.shell.programs.unpacked import MAX_LISTED_BYTES, UnpackedFiles
from imagegen.shell.signals import Unmodelled
from imagegen.shell.streams import FileError

_TAR_FAILS = 2
_MAX_FOLDERS = 200
_TAR_OPTIONS = (
    "extract:x get:x create:c list:t file=:f directory=:C gzip:z gunzip:z xz:J bzip2:j zstd verbose:v "
    "strip-components= exclude= no-same-owner same-owner no-same-permissions preserve-permissions:p "
    "wildcards overwrite skip-old-files keep-old-files auto-compress:a use-compress-program=:I warning= "
    "owner= group= checkpoint= touch:m no-overwrite-dir no-anchored"
)
_COMPRESSORS = {
    "gzip": ("z", "\x1f\x8b", r"\.t?gz$"),
    "xz": ("J", "\xfd7zXZ", r"\.t?xz$"),
    "bzip2": ("j", "BZh", r"\.(bz2|tbz2?)$"),
    "zstd": ("zstd", "(\xb5/\xfd", r"\.t?zst$"),
}
"""For each program that GNU tar calls: its option, the first bytes of its files, and their names."""


def _with_dashes(argv: Sequence[str]) -> list[str]:
    """`tar xfC a b` as `tar -x -f a -C b`."""
    if len(argv) < 2 or argv[1].startswith("-"):
        return list(argv)
    rest, words = list(argv[2:]), [argv[0]]
    for letter in argv[1]:
        words += [f"-{letter}", *([rest.pop(0)] if letter in "fCI" and rest else [])]
    return words + rest


def _packed_by(content: str, name: str) -> str | None:
    """By its first bytes, or else by the name under which it was downloaded."""
    for program, (_, magic, suffix) in _COMPRESSORS.items():
        if content.startswith(magic) if is_known(content) else re.search(suffix, source_of(content)):
            return program
    return next(
        (each for each, row in _COMPRESSORS.items() if re.search(row[2], name) and not is_known(content)),
        None,
    )


def _compression_fault(shell: Shell, arguments: Arguments, content: str) -> int:
    """GNU tar calls another program, and tells which by itself only for a file."""
    name = arguments.get("f", "-")
    chosen = next((program for program, row in _COMPRESSORS.items() if row[0] in arguments), None)
    found = None if "c" in arguments or "I" in arguments else _packed_by(content, name)
    if found and found != chosen and (chosen or name == "-") and not shell.machine.system.replaying:
        # People do choose the option by what a file is, and not by its name, so only its bytes are proof.
        start = fetched_if_small(shell, content, MAX_LISTED_BYTES)
        if start.startswith(_COMPRESSORS[found][1]):
            return shell.complain(f"the archive is packed with {found}, and tar is not told so", _TAR_FAILS)
    program = chosen or found
    has_substitute = program == "bzip2" and shell.machine.has_package("lbzip2")
    return _TAR_FAILS if program and not has_substitute and refuse_missing(shell, program, "tar") else 0


def _tar(shell: Shell, argv: Sequence[str]) -> Status:
    arguments = Arguments(_with_dashes(argv), "xctzJjavpmkohf:C:I:", _TAR_OPTIONS)
    name, folders = arguments.get("f", "-"), arguments.all("C") or ["."]
    content = "" if "c" in arguments else shell.read_file(name)
    if shell.machine.is_debian and (status := _compression_fault(shell, arguments, content)):
        return status
    if "x" not in arguments:
        written = [name] if "c" in arguments and name != "-" else []
        return opaque.may_make_files(shell, "`tar`", paths=shell.places_of(written))
    if len(folders) > 1:
        raise Unmodelled
    if (content == "" and (name == "-" or "z" in arguments)) or content.startswith("<html"):
        return shell.complain("tar is given no archive here", _TAR_FAILS)
    if shell.find(folders[0]) is None and shell.machine.system.whole:
        raise FileError(f"tar has no directory {to_text(shell.path(folders[0]))} to unpack into")
    return _unpacks(shell, argv, content, folders[0])


def _unzip(shell: Shell, argv: Sequence[str]) -> Status:
    arguments = Arguments(argv, "qonjuatlpd:")
    if not arguments.operands or any(letter in arguments for letter in "tlp"):
        return opaque.may_make_files(shell, "`unzip`", paths=shell.places_of([]))
    name = arguments.operands[0]
    if "*" in name:
        raise Unmodelled
    content = shell.read_file(name if shell.find(name) or not shell.find(f"{name}.zip") else f"{name}.zip")
    if content.startswith("<html"):
        return shell.complain(f"{to_text(name)} is not a zip file", 9)
    if (folder := arguments.get("d", ".")) and shell.find(folder) is None:
        shell.put(shell.path(folder), shell.new_directory())
    return _unpacks(shell, argv, content, folder)


def _is_all_out_of_reach(shell: Shell, top: str) -> bool:
    """An archive may add to no more than the folders inside that are the user's."""
    folders = [top]
    for folder in folders:
        if len(folders) > _MAX_FOLDERS or not shell.refusal(folder, modes.WRITE, "write to"):
            return False
        paths = (f"{folder.rstrip('/')}/{name}" for name in shell.files.listing(folder))
        folders += [path for path in paths if (file := shell.files.entry(path)) and file.kind == "directory"]
    return True


def _unpacks(shell: Shell, argv: Sequence[str], archive: str, folder: str) -> Status:
    if _is_all_out_of_reach(shell, path := shell.path(folder)):
        shell.require(path, modes.WRITE, "unpack into")
    return opaque.run(shell, argv, paths=UnpackedFiles(shell.places_of([folder]), archive))


PROGRAMS: dict[str, Program] = {"tar": _tar, "unzip": _unzip}
