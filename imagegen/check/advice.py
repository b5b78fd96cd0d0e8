"""Fixes for failures of repositories and keys. They turn on how the Dockerfile spells things."""

import re
from collections.abc import Iterator
from dataclasses import replace

from imagegen import codes
from imagegen.check.model import Build
from imagegen.findings import Edit, Finding, Kind, Repair
from imagegen.managers.apt.archive.trust import NVIDIAS_KEY, NVIDIAS_RETIRED_KEY

_NOT_FOR_ARM_SERVERS = re.compile(r"(?<=/)(?:x86_64|aarch64)(?![\w.-])")
_SYMPTOMS_OF_ANOTHER_ARCHITECTURE = (
    codes.WRONG_ARCHITECTURE,
    codes.PACKAGE_NOT_FOUND,
    codes.REPOSITORY_NOT_FOUND,
    codes.DOWNLOAD_FAILED,
)
_EITHER_ARCHITECTURE = "$(uname -m | sed s/aarch64/sbsa/)"


def advised(finding: Finding, build: Build) -> Finding:
    if finding.kind is not Kind.ERROR:
        return finding
    if finding.code == codes.KEY_MISSING:
        return _for_a_retired_key(finding, build)
    if finding.code in _SYMPTOMS_OF_ANOTHER_ARCHITECTURE and build.platform.startswith("linux/arm64"):
        return _for_arm(finding, build)
    return finding


def _addresses(build: Build) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(build.dockerfile.split("\n"), 1):
        words = [] if line.lstrip().startswith("#") else re.findall(r"""[^\s"'=;|&<>\\]+""", line)
        yield from ((number, word) for word in words if "/" in word)


def _for_a_retired_key(finding: Finding, build: Build) -> Finding:
    edits = tuple(
        Edit(build.path, number, word, word.replace(NVIDIAS_RETIRED_KEY, NVIDIAS_KEY))
        for number, word in _addresses(build)
        if NVIDIAS_RETIRED_KEY in word
    )
    if edits and NVIDIAS_KEY not in build.dockerfile:
        fix = f"NVIDIA retired the key {NVIDIAS_RETIRED_KEY} in 2022: fetch {NVIDIAS_KEY} in its place"
        return replace(finding, fix=fix, repairs=(Repair(edits, is_safe=False),))
    return finding


def _for_arm(finding: Finding, build: Build) -> Finding:
    wrong = [
        (number, word)
        for number, word in _addresses(build)
        if "/cuda/repos/" in word and _NOT_FOR_ARM_SERVERS.search(word)
    ]
    is_about_it = finding.code == codes.WRONG_ARCHITECTURE or re.search(
        "cuda|nccl|cudnn|nvi", finding.message
    )
    if not (wrong and is_about_it):
        return finding
    fix = f"NVIDIA's repository for arm64 is `sbsa`: write that at line {wrong[0][0]}"
    fix += f", or `{_EITHER_ARCHITECTURE}` to serve amd64 too"
    repairs = (
        Repair(
            tuple(
                Edit(build.path, number, word, _NOT_FOR_ARM_SERVERS.sub(name, word)) for number, word in wrong
            ),
            is_safe=False,
        )
        for name in ("sbsa", _EITHER_ARCHITECTURE)
    )
    return replace(finding, fix=fix, repairs=tuple(repairs))
