"""Putting one of a Dockerfile's apt commands to real apt in a container, with no package downloaded."""

import os
import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from imagegen.build.containers import Container, Ran
from imagegen.image.base import DPKG_STATUS, EXTENDED_STATES
from imagegen.managers.apt.command.line import Command
from imagegen.managers.apt.formats.paths import MAIN_LIST
from imagegen.managers.apt.formats.status import DpkgState
from imagegen.managers.apt.programs.update import APT_FAILS
from imagegen.managers.apt.run import AptRun
from imagegen.managers.apt.state import APT_LISTS
from imagegen.net.failures import BadAnswer
from imagegen.net.mirrors import Mirrors

_PROXY_VARIABLES = ("http_proxy", "https_proxy", "no_proxy")
_SIMULATION = ("--simulate", "-o", "APT::Get::Always-Include-Phased-Updates=1")
# A simulation never asks. With a proxy that it cannot use, apt asks and then fetches nothing.
_UP_TO_THE_DOWNLOAD = (
    *("--download-only", "-o", "Acquire::Retries=0"),
    *("-o", "Acquire::http::Proxy=none://none", "-o", "Acquire::https::Proxy=none://none"),
)
_REFUSED_AT_THE_PROMPT = re.compile(r"Abort\.|^(E|Error): .*(authenticated|Trivial Only)", re.MULTILINE)
_COULD_NOT_FETCH = re.compile(r"^(W|Warning): Failed to fetch.*", re.MULTILINE)
_INSTALLS = re.compile(r"^Inst (\S+) (?:\[\S+\] )?\((\S+)", re.MULTILINE)
_REMOVES = re.compile(r"^(?:Remv|Purg) (\S+)", re.MULTILINE)


class Answer(NamedTuple):
    passes: bool
    changes: frozenset[str] = frozenset()
    """`name=version` for what is installed, and `name-` for what is removed."""

    def __str__(self) -> str:
        return f"passes, with {' '.join(sorted(self.changes)) or 'no change'}" if self.passes else "fails"


class RealApt:
    """apt in a started container of a base image, of which the check believed `modelled`."""

    def __init__(self, container: Container, modelled: DpkgState, mirrors: Mirrors) -> None:
        self._container = container
        self._modelled = modelled
        self._mirrors = mirrors
        self._own_status = container.read(DPKG_STATUS)
        self._own_marks = container.read(EXTENDED_STATES)
        self._updated_with: dict[str, bytes] | None = None

    def ask(self, run: AptRun, command: Command) -> tuple[Answer, str]:
        """What real apt makes of the command, and what it printed."""
        self._stage(run)
        if command.verb == "update":
            ran = self._update(run, command.argv)
            return Answer(ran.status == 0), ran.output
        if not run.system.lists:
            self._container.run(["sh", "-c", f"rm -f {APT_LISTS}/*_*"])
            self._updated_with = None
        elif self._updated_with != run.files:
            # The build's own update has passed, perhaps with options that this one lacks.
            self._update(run, ["apt-get", "update", "--allow-insecure-repositories"])
        ran = self._run([command.argv[0], *_SIMULATION, *command.argv[1:]])
        if ran.status:
            return Answer(False), ran.output
        if not command.simulates and (
            not command.assumes_yes or not all(s.trusted for s in run.system.lists)
        ):
            asked = self._run([command.argv[0], *_UP_TO_THE_DOWNLOAD, *command.argv[1:]], run.answer or "")
            if _REFUSED_AT_THE_PROMPT.search(asked.output):
                return Answer(False), asked.output
        installed = {f"{name}={version}" for name, version in _INSTALLS.findall(ran.output)}
        removed = {f"{name}-" for name in _REMOVES.findall(ran.output)}
        return Answer(True, frozenset(installed | removed)), ran.output

    def _update(self, run: AptRun, argv: Sequence[str]) -> Ran:
        ran = self._run(argv)
        if unfetched := _COULD_NOT_FETCH.search(ran.output):
            raise BadAnswer(f"the container cannot reach a repository: {unfetched[0]}")
        self._updated_with = dict(run.files)
        return ran

    def _run(self, argv: Sequence[str], answer: str = "") -> Ran:
        proxies = {name: os.environ[name] for name in _PROXY_VARIABLES if name in os.environ}
        ran = self._container.run(["sh", "-c", 'printf %s "$0" | "$@"', answer, *argv], proxies)
        if ran.status not in (0, 1, APT_FAILS):
            raise BadAnswer(f"{argv[0]} does not run in the image: {ran.output.strip()}")
        return ran

    def _stage(self, run: AptRun) -> None:
        """Give the container what the steps before this command changed."""
        files = {
            path: self._mirrored(content) if path.startswith(MAIN_LIST) else content
            for path, content in run.files.items()
        }
        files[DPKG_STATUS], files[EXTENDED_STATES] = (text.encode() for text in self._dpkg_files(run))
        if run.system.foreign_architectures:
            architectures = (run.system.architecture, *run.system.foreign_architectures)
            files["/var/lib/dpkg/arch"] = "".join(f"{name}\n" for name in architectures).encode()
        modelled = (f"/etc/apt/{name} /etc/apt/{name}.d/*" for name in ("sources.list", "preferences"))
        self._container.run(["sh", "-c", f"rm -f {' '.join(modelled)}"])
        self._container.write(files)

    def _mirrored(self, sources: bytes) -> bytes:
        text = sources.decode(errors="replace")
        return re.sub(r"https?://\S+", lambda url: self._mirrors.url(url[0]), text).encode()

    def _dpkg_files(self, run: AptRun) -> tuple[str, str]:
        """The image's own state with the Dockerfile's changes, so a misread base shows as a disagreement."""
        before, now = self._modelled, run.system.dpkg
        if now is before:
            return self._own_status, self._own_marks
        own = DpkgState.parse(self._own_status, self._own_marks)
        gone = before.installed.keys() - now.installed.keys()
        installed = {key: package for key, package in own.installed.items() if key not in gone}
        installed |= {key: new for key, new in now.installed.items() if before.installed.get(key) is not new}
        holds = (own.holds - (before.holds - now.holds)) | (now.holds - before.holds)
        auto = (own.auto - (before.auto - now.auto)) | (now.auto - before.auto)
        marks = (
            f"Package: {name}\nArchitecture: {architecture or run.system.architecture}\nAuto-Installed: 1\n\n"
            for name, _, architecture in (key.partition(":") for key in sorted(auto))
        )
        return replace(now, installed=installed, holds=holds).to_status_text(), "".join(marks)
