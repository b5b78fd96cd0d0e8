"""tar and unzip: the programs and files that they need, and where they write."""

import re
from collections.abc import Sequence

from imagegen.machine import modes
from imagegen.machine.values import Status, is_known, to_text, why_unknown
from imagegen.shell.interface import Program, Shell
from imagegen.shell.programs import opaque
from imagegen.shell.programs.arguments import Arguments
from imagegen.shell.programs.search import refuse_missing
from imagegen.shell.programs.unpacked import UnpackedFiles
from imagegen.shell.signals import Unmodelled
from imagegen.shell.streams import FileError

_TAR_FAILS = 2
_TAR_OPTIONS = (
    "extract:x get:x create:c list:t file=:f directory=:C gzip:z gunzip:z xz:J bzip2:j zstd verbose:v "
    "strip-components= exclude= no-same-owner same-owner no-same-permissions preserve-permissions:p "
    "wildcards overwrite skip-old-files keep-old-files auto-compress:a use-compress-program=:I warning= "
    "owner= group= checkpoint= touch:m no-overwrite-dir no-anchored"
)
_COMPRESSORS = {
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


def _compressor(arguments: Arguments, content: str) -> str | None:
    name = arguments.get("f", "-")
    for program, (option, magic, suffix) in _COMPRESSORS.items():
        source = name if is_known(content) else why_unknown(content)
        is_detected = content.startswith(magic) if is_known(content) else re.search(suffix, source)
        if option in arguments or (is_detected and name != "-" and "I" not in arguments):
            return program
    return None


def _tar(shell: Shell, argv: Sequence[str]) -> Status:
    arguments = Arguments(_with_dashes(argv), "xctzJjavpmkohf:C:I:", _TAR_OPTIONS)
    name, folders = arguments.get("f", "-"), arguments.all("C") or ["."]
    content = "" if "c" in arguments else shell.read_file(name)
    if shell.machine.is_debian and (program := _compressor(arguments, content)):
        has_substitute = program == "bzip2" and shell.machine.has_package("lbzip2")
        if not has_substitute and refuse_missing(shell, program, "tar"):
            return _TAR_FAILS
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


def _unpacks(shell: Shell, argv: Sequence[str], archive: str, folder: str) -> Status:
    # Only an empty folder is proof: in any other, the archive may add to folders that are the user's.
    if not shell.files.listing(path := shell.path(folder)) and not shell.files.doubt_about(path):
        shell.require(path, modes.WRITE, "unpack into")
    return opaque.run(shell, argv, paths=UnpackedFiles(shell.places_of([folder]), archive))


PROGRAMS: dict[str, Program] = {"tar": _tar, "unzip": _unzip}
