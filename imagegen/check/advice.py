"""Fixes for failures of repositories, keys and tags. They turn on how the Dockerfile spells things."""

import re
from collections.abc import Iterator
from dataclasses import replace

from imagegen import codes
from imagegen.check.model import Build
from imagegen.findings import Edit, Finding, Kind, Repair
from imagegen.image.tags import ADVICE

# From NVIDIA/cuda-repo-management@2944b7a, SIGNATURES.md.
_RETIRED_KEY, _CURRENT_KEY = "7fa2af80.pub", "3bf863cc.pub"
_CURRENT_SIGNER = "A4B469963BF863CC"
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
    if finding.code == codes.KEY_MISSING and not finding.fix:
        return _for_a_missing_key(finding, build)
    if finding.code == codes.SIGNATURE_REJECTED and not finding.fix:
        return _for_a_rejected_key(finding)
    if finding.code == codes.IMAGE_NOT_FOUND and (tags := ADVICE.match(finding.fix or "")):
        edit = Edit(finding.file, finding.line or 1, tags[2], tags[1])
        return replace(finding, repairs=(Repair((edit,), is_safe=False),))
    if finding.code in _SYMPTOMS_OF_ANOTHER_ARCHITECTURE and build.platform.startswith("linux/arm64"):
        return _for_arm(finding, build)
    return finding


def _addresses(build: Build) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(build.dockerfile.split("\n"), 1):
        words = [] if line.lstrip().startswith("#") else re.findall(r"""[^\s"'=;|&<>\\]+""", line)
        yield from ((number, word) for word in words if "/" in word)


def _for_a_missing_key(finding: Finding, build: Build) -> Finding:
    edits = tuple(
        Edit(build.path, number, word, word.replace(_RETIRED_KEY, _CURRENT_KEY))
        for number, word in _addresses(build)
        if _RETIRED_KEY in word
    )
    if edits and _CURRENT_KEY not in build.dockerfile:
        fix = f"NVIDIA retired the key {_RETIRED_KEY} in 2022: fetch {_CURRENT_KEY} in its place"
        return replace(finding, fix=fix, repairs=(Repair(edits, is_safe=False),))
    # Further lines name a key file that apt passed over, which is the thing to mend.
    if "\n" in re.sub(r"\nso the update .*", "", finding.message):
        return finding
    if _CURRENT_SIGNER in finding.message:
        fix = f"NVIDIA changed its key in 2022: add {_CURRENT_KEY}, or cuda-keyring, before the update"
    else:
        fix = "fetch the vendor's current key to /etc/apt/keyrings first, and name it with `signed-by`"
    return replace(finding, fix=fix)


def _for_a_rejected_key(finding: Finding) -> Finding:
    if "too weak" in finding.message:
        fix = "use the vendor's repository and key for this release of the distribution"
        return replace(finding, fix=f"{fix}; or build on an older release, whose apt accepts this key")
    if "has expired" in finding.message or "was renewed" in finding.message:
        return replace(finding, fix="fetch the vendor's current key before the update")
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
