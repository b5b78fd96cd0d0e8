"""sha256sum and its kin. A download is fetched for them only if it is small."""

import hashlib
import posixpath
import re
from collections.abc import Sequence
from dataclasses import replace

from imagegen import codes
from imagegen.findings import Edit, Finding, Kind, Repair
from imagegen.machine.values import PRESUMED, Status, derived_from, is_known, to_bytes, to_text, why_unknown
from imagegen.shell.interface import Program, Shell
from imagegen.shell.programs.arguments import Arguments, lines_of
from imagegen.shell.programs.downloads import fetched_if_small, leave_unchecked

MAX_HASHED_BYTES = 4 * 2**20
_ALGORITHMS = ("md5", "sha1", "sha224", "sha256", "sha384", "sha512")
_LINE = re.compile(r"\s*([0-9a-fA-F]+)[ \t][ *]?(.+?)\r?")
_TAGGED_LINE = re.compile(r"\s*\w+ ?\((.+)\) ?= ?([0-9a-fA-F]+)\r?")


def mismatch(name: str, expected: str, actual: str) -> Finding:
    message = f"the checksum of {name} is {actual}\nand this step expects {expected}"
    fix = "if you trust the file as it is now, use its checksum"
    return Finding(Kind.ERROR, codes.CHECKSUM_MISMATCH, message, fix=fix, unproven=Kind.UNCHECKED)


def _digest(shell: Shell, algorithm: str, name: str) -> str:
    content, file = shell.read_file(name), shell.find(name)
    if file and not file.is_certain:
        return derived_from(content)
    # The table's stand-in for a key has other bytes than the key.
    if shell.machine.system.replaying or shell.machine.trace.evidence.source == "table":
        return derived_from(content)
    content = fetched_if_small(shell, content, MAX_HASHED_BYTES)
    shell.budget.spend(len(content) // 2**16)
    return (
        hashlib.new(algorithm, to_bytes(content)).hexdigest() if is_known(content) else derived_from(content)
    )


def _sum(shell: Shell, argv: Sequence[str]) -> Status:
    arguments = Arguments(argv, "cbtw", "check:c binary:b text:t warn quiet status strict ignore-missing")
    algorithm, names = posixpath.basename(argv[0]).removesuffix("sum"), arguments.operands or ["-"]
    if "c" not in arguments:
        for name in names:
            shell.write(f"{_digest(shell, algorithm, name)} {'*' if 'b' in arguments else ' '}{name}\n")
        return 0
    listed = "".join(fetched_if_small(shell, shell.read_file(name), MAX_HASHED_BYTES) for name in names)
    if not is_known(listed):
        return _undecided(shell, f"the list of checksums is {why_unknown(listed)}")
    length, status = hashlib.new(algorithm).digest_size * 2, 0
    pairs = [pair for pair in map(_pair, lines_of(listed)) if pair and len(pair[0]) == length]
    if not pairs:
        return shell.complain(f"{argv[0]} is given no line of the form `{length} HEX DIGITS  FILE`")
    for expected, name in pairs:
        if "ignore-missing" in arguments and shell.find(name) is None:
            continue
        if not is_known(actual := _digest(shell, algorithm, name)):
            status = _undecided(shell, f"{to_text(name)} is {why_unknown(actual)}")
        elif actual != expected.lower():
            repair = Repair((Edit(*shell.place, expected, actual),), is_safe=False)
            shell.report(replace(mismatch(to_text(name), expected, actual), repairs=(repair,)))
            return 1
        shell.write(f"{name}: OK\n" * ("quiet" not in arguments and "status" not in arguments))
    return status


def _pair(line: str) -> tuple[str, str] | None:
    if match := _TAGGED_LINE.fullmatch(line):
        return match[2], match[1]
    return (match[1], match[2]) if (match := _LINE.fullmatch(line)) else None


def _undecided(shell: Shell, cause: str) -> int:
    leave_unchecked(
        shell, Finding(Kind.UNCHECKED, codes.CHECKSUM_MISMATCH, f"a checksum is not checked: {cause}")
    )
    shell.doubt = "whether a checksum is right"
    return PRESUMED


PROGRAMS: dict[str, Program] = {f"{name}sum": _sum for name in _ALGORITHMS}
