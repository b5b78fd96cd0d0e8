"""Where a Dockerfile can install a package that one of its steps lacks."""

import posixpath
import re
from collections.abc import Iterator, Sequence

from imagegen.check.model import Build
from imagegen.dockerfile.parse import Instruction, parse_dockerfile
from imagegen.findings import Edit, Finding

_INSTALL = re.compile(
    r"""\bapt(?:-get)?(?:\s+-\S+)*\s+install\b(?P<words>(?:\\[ \t]*\n(?:[ \t]*#.*\n)*|[^\n;&|<>#)])*)"""
)
_PLAIN_NAME = re.compile(r"(?<!\S)[a-z0-9][a-z0-9.+-]+(?!\S)")
_USE_HTTPS = {"curl", "git", "wget"}


def installs(packages: Sequence[str], finding: Finding, build: Build) -> Iterator[Edit]:
    """In an install that the stage has, or else in a new step. The best place comes first."""
    for stage in parse_dockerfile(build.dockerfile, build.path).stages:
        for at, step in enumerate(stage.instructions):
            if not _leads_to(step, finding, build):
                continue
            limit = finding.line if finding.file == build.path and finding.line else step.line
            for earlier in reversed(stage.instructions[: at + 1]):
                yield from _in_its_installs(earlier, packages, build, limit)
            command = (
                f"apt-get update && DEBIAN_FRONTEND=noninteractive apt-get install -y {' '.join(packages)}"
            )
            # Later steps may rely on lists that an earlier one left.
            if not re.search(r"\bupdate\b", "\n".join(build.dockerfile.split("\n")[: step.line - 1])):
                command += " && rm -rf /var/lib/apt/lists/*"
            yield Edit(build.path, step.line, "", f"RUN {command}", "above")
            yield Edit(build.path, stage.start.line, "", f"RUN {command}", "below")


def _leads_to(step: Instruction, finding: Finding, build: Build) -> bool:
    if finding.file == build.path:
        return step.line <= (finding.line or 0) < step.line + len(step.written)
    return step.keyword == "RUN" and posixpath.basename(finding.file) in "\n".join(step.written)


def _in_its_installs(step: Instruction, packages: Sequence[str], build: Build, limit: int) -> Iterator[Edit]:
    text = "\n".join(step.written)
    for install in reversed([*_INSTALL.finditer(text)] if step.keyword == "RUN" else []):
        words = re.sub(r"#.*", lambda comment: " " * len(comment[0]), install["words"])
        last = max(_PLAIN_NAME.finditer(words), key=lambda name: name.end(), default=None)
        line = step.line + text.count("\n", 0, install.start("words") + (last.start() if last else 0))
        if line > limit:
            continue
        # Without what they recommend, these reach no https server.
        lacks_certificates = (
            "--no-install-recommends" in install[0] and "ca-certificates" not in build.dockerfile
        )
        with_certificates = (
            [[*packages, "ca-certificates"]] if lacks_certificates and _USE_HTTPS & {*packages} else []
        )
        for names in (*with_certificates, packages):
            yield Edit(build.path, line, last[0] if last else "install", " ".join(names), "after")
