"""One system, in a form that both the model and real apt can be given."""

import hashlib
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

from imagegen.managers.apt.cache.system import AptSystem
from imagegen.managers.apt.command.line import parse_command
from imagegen.managers.apt.command.result import CommandResult
from imagegen.managers.apt.command.simulate import simulate
from imagegen.managers.apt.errors import AptError
from imagegen.managers.apt.formats.config import Config
from imagegen.managers.apt.formats.index import PackageIndex
from imagegen.managers.apt.formats.lists import PackageList
from imagegen.managers.apt.formats.preferences import parse_preferences
from imagegen.managers.apt.formats.status import DpkgState
from tests.rig.packages import fields_of, stanza


@dataclass(frozen=True, eq=False)
class Repository:
    packages: bytes
    origin: str = "Ubuntu"
    suite: str = "stable"
    not_automatic: bool = False
    trusted: bool = True

    @property
    def host(self) -> str:
        return f"{self.origin.lower()}.test"

    @cached_property
    def digest(self) -> str:
        facts = repr((self.origin, self.suite, self.not_automatic, self.trusted)).encode()
        return hashlib.sha256(facts + self.packages).hexdigest()

    @cached_property
    def list(self) -> PackageList:
        return PackageList(
            PackageIndex(self.packages),
            f"file://{self.host}/repo",
            origin=self.origin,
            label=self.origin,
            suite=self.suite,
            codename=self.suite,
            component="main",
            architecture="amd64",
            not_automatic=self.not_automatic,
            trusted=self.trusted,
        )


@dataclass(frozen=True)
class Answer:
    verdict: str
    installs: dict[str, str] = field(default_factory=dict)
    removes: list[str] = field(default_factory=list)
    said: str = field(default="", compare=False)


@dataclass(frozen=True)
class _SystemWithApt(AptSystem):
    """Any status file can be put before any apt."""

    apt_version: str = "2.6.1"


@dataclass(frozen=True, eq=False)
class Scenario:
    repositories: tuple[Repository, ...]
    status: str = ""
    auto: tuple[str, ...] = ()
    preferences: str = ""
    foreign: tuple[str, ...] = ()

    @cached_property
    def digest(self) -> str:
        facts = (
            [r.digest for r in self.repositories],
            self.status,
            self.auto,
            self.preferences,
            self.foreign,
        )
        return hashlib.sha256(repr(facts).encode()).hexdigest()

    @property
    def extended_states(self) -> str:
        keys = (key.partition(":") for key in self.auto)
        return "".join(
            f"Package: {n}\nArchitecture: {a or 'amd64'}\nAuto-Installed: 1\n\n" for n, _, a in keys
        )

    def system(self, apt_version: str = "2.6.1") -> AptSystem:
        return _SystemWithApt(
            "amd64",
            self.foreign,
            DpkgState.parse(self.status, self.extended_states),
            tuple(repository.list for repository in self.repositories),
            parse_preferences({"/etc/apt/preferences": self.preferences}),
            apt_version=apt_version,
        )

    def outcome(self, argv: list[str], stdin: str | None = None, apt_version: str = "2.6.1") -> CommandResult:
        return simulate(self.system(apt_version), parse_command(argv, Config()), stdin)

    def predict(self, argv: list[str], stdin: str | None = None, apt_version: str = "2.6.1") -> Answer:
        try:
            outcome = self.outcome(argv, stdin, apt_version)
        except AptError as error:
            return Answer("unknown" if error.is_limit else "fail", said=str(error))
        return Answer(
            outcome.verdict.value,
            {change.key: change.package.version for change in outcome.installed},
            sorted(package.key("amd64") for package in outcome.removed),
            "\n".join(f"[{problem.code}] {problem.message}" for problem in outcome.problems),
        )


def index_of(lines: Iterable[str]) -> bytes:
    """From lines such as `jq 1.6-2 ; Depends: libjq1 (= 1.6-2)`."""
    stanzas = (
        stanza(fields_of(line) | {"Filename": "a.deb", "Size": 1, "SHA256": "0" * 64}) for line in lines
    )
    return "".join(f"{text}\n" for text in stanzas).encode()


def status_of(lines: Iterable[str]) -> str:
    """From the same lines, of which a held one ends in `; hold`."""
    stanzas = []
    for line in lines:
        bare, held = re.subn(" ; hold$", "", line)
        stanzas.append(stanza(fields_of(bare) | {"Status": f"{'hold' if held else 'install'} ok installed"}))
    return "\n".join(stanzas)


def scenario_of(index: Iterable[str], installed: Iterable[str] = (), **others) -> Scenario:
    return Scenario((Repository(index_of(index)),), status_of(installed), **others)
