"""Systems on real archives: Ubuntu's from a folder, and Debian's from this machine's own lists."""

import subprocess
import tarfile
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

from imagegen.managers.apt.cache.system import AptSystem
from tests.managers.apt.differential.real import Apt
from tests.managers.apt.differential.run import Judge
from tests.managers.apt.differential.scenario import Repository, Scenario
from tests.rig.tools import require

_SLICE_SIZE = 900
_PROVIDERS_FOLLOWED = 6


@dataclass(frozen=True)
class Archive:
    repositories: tuple[Repository, ...]
    """The release first, then its updates."""
    status: str

    def whole(self, judge: Judge, rng: Random) -> Scenario:
        return _lived_in(Scenario(self.repositories, self.status), judge, rng)

    def around(self, names: list[str]) -> "Archive":
        """Only what is installed, these packages, and what they bring in."""
        system = Scenario(self.repositories, self.status).system()
        kept = _reachable(
            system, [*system.dpkg.installed, *names], ("pre-depends", "depends", "recommends"), set()
        )
        return replace(self, repositories=tuple(_only(each, sorted(kept)) for each in self.repositories))

    def slice(self, judge: Judge, rng: Random) -> Scenario:
        """Real stanzas around random packages: real apt answers ten times faster than on the whole."""
        system = Scenario(self.repositories, self.status).system()
        names = sorted(system.catalog.names)
        kept = _reachable(system, list(system.dpkg.installed), ("pre-depends", "depends"), set())
        while len(kept) < _SLICE_SIZE:
            start = rng.randrange(len(names))
            kept = _reachable(
                system, names[start : start + 6], ("pre-depends", "depends", "recommends"), kept
            )
        clashing = [
            r.name
            for key in sorted(kept)
            for node in system.nodes(key)
            for r in node.excludes
            if not r.operator
        ]
        kept = _reachable(
            system, rng.sample(clashing, min(len(clashing), 60)), ("pre-depends", "depends"), kept
        )
        repositories = tuple(_only(repository, sorted(kept)) for repository in self.repositories)
        return _lived_in(Scenario(repositories, self.status), judge, rng)


def ubuntu(folder: Path) -> Archive:
    """From a folder with `dists.tar.xz`, which holds plain Packages files, and a `dpkg-status`."""
    suites: dict[str, bytes] = {}
    with tarfile.open(folder / "dists.tar.xz") as tar:
        files = {
            member.name: tar.extractfile(member).read() for member in tar if member.name.endswith("/Packages")
        }
    for name, data in sorted(files.items()):
        suite = Path(name).parts[-4]
        suites[suite] = suites.get(suite, b"") + data.rstrip(b"\n") + b"\n\n"
    repositories = tuple(Repository(suites[suite], "Ubuntu", suite) for suite in sorted(suites))
    return Archive(repositories, (folder / "dpkg-status").read_text())


def debian() -> Archive:
    """This machine's Debian lists, with their essential packages installed."""
    query = ["indextargets", "--format", "$(CODENAME) $(FILENAME)", "Origin: Debian", "Identifier: Packages"]
    targets = subprocess.check_output([require("apt-get"), *query, "Component: main"], text=True).splitlines()
    repositories = tuple(
        Repository(subprocess.check_output(["/usr/lib/apt/apt-helper", "cat-file", path]), "Debian", suite)
        for suite, path in sorted(map(str.split, targets))
    )
    bare = Scenario(repositories[:1])
    essential = bare.system().catalog.keys_with("Essential", "yes")
    return Archive(repositories, _with_installed(bare, Judge(Apt.named("host")), ["apt", *essential]).status)


def _with_installed(scenario: Scenario, judge: Judge, words: list[str]) -> Scenario:
    """By real apt, so that a change to the model changes no system and no kept answer is lost."""
    with judge.asking(scenario) as ask:
        answer = ask(["apt-get", "install", "-y", *words], None)
    system = scenario.system()
    unpacked = {
        key: next(node.package for node in system.nodes(key) if node.version == version)
        for key, version in answer.installs.items()
    }
    dpkg = system.dpkg.with_changes(unpacked, answer.removes)
    auto = dpkg.auto | (unpacked.keys() - system.dpkg.installed.keys() - set(words))
    return replace(scenario, status=dpkg.to_status_text(), auto=tuple(sorted(auto)))


def _lived_in(scenario: Scenario, judge: Judge, rng: Random) -> Scenario:
    """With more packages installed, at the release's versions where that works, and some of them held."""
    names = sorted(scenario.system().catalog.names)
    for count in rng.choice([(), (3,), (3, 3, 2)]):
        lists = scenario.repositories[: rng.choice([1, 1, None])]
        words = ["--no-install-recommends", *rng.sample(names, count)]
        grown = _with_installed(replace(scenario, repositories=lists), judge, words)
        scenario = replace(grown, repositories=scenario.repositories)
    system = scenario.system()
    installed = sorted(system.dpkg.installed)
    stale = [key for key in installed if system.candidate(key) is not system.dpkg.installed[key]]
    holds = rng.sample(installed, 3) + rng.sample(stale, min(len(stale), rng.choice([0, 2, 5])))
    pin = f"Package: *\nPin: release a={rng.choice(scenario.repositories).suite}\nPin-Priority: 700\n"
    status = system.dpkg.with_holds(holds).to_status_text()
    return replace(scenario, status=status, preferences=pin if rng.random() < 0.2 else "")


def _reachable(system: AptSystem, names: list[str], fields: tuple[str, ...], kept: set[str]) -> set[str]:
    pending = list(names)
    while pending:
        for key in system.catalog.keys_offering(pending.pop())[:_PROVIDERS_FOLLOWED]:
            if key not in kept:
                kept.add(key)
                packages = [package for package, _ in system.catalog.listings(key)]
                pending += [
                    r.name for p in packages for field in fields for c in p.relations(field) for r in c
                ]
    return kept


def _only(repository: Repository, names: list[str]) -> Repository:
    packages = (package for name in names for package in repository.list.index.find(name))
    return replace(repository, packages="\n".join(package.to_text() for package in packages).encode())
