"""From the words of a command to packages: names, globs, regular expressions, versions and releases."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial

from imagegen.findings import Kind
from imagegen.managers.apt import generations
from imagegen.managers.apt.cache.package_version import PackageVersion
from imagegen.managers.apt.cache.system import AptSystem
from imagegen.managers.apt.command.line import FILE_PREFIXES, Command, Word
from imagegen.managers.apt.command.options import REMOVING_VERBS
from imagegen.managers.apt.command.result import Problem
from imagegen.managers.apt.diagnose import missing
from imagegen.managers.apt.formats.patterns import compile_regex, glob_matches, version_matches
from imagegen.managers.apt.solver.orders import list_place

_QUALIFIED = re.compile(r"(.*)([=/])([^=/]*)", re.DOTALL)
_GLOB_CHARACTERS = frozenset("*?[]")
_REGEX_CHARACTERS = frozenset(".?+*|[^$")
_LIKE_A_NAME = re.compile(r"[a-z0-9.+-]+")


@dataclass(frozen=True, slots=True)
class Target:
    """One package that a word asks to install or to remove."""

    word: Word
    key: str
    node: PackageVersion | None
    """None asks for its removal."""
    version: str | None = None
    release: str | None = None


@dataclass
class Request:
    reinstalls: bool
    targets: list[Target] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    warnings: list[Problem] = field(default_factory=list)

    def exact_keys(self) -> set[str]:
        """The packages that are named with a whole version."""
        return {
            target.key for target in self.targets if target.node and target.version == target.node.version
        }

    def doubting(self, problem: Problem) -> Problem:
        """An error is not certain if a word that could not be looked up may name one of its packages."""
        for unread in self.problems:
            is_pattern = not unread.names or _GLOB_CHARACTERS.intersection(unread.names[0])
            if is_pattern or unread.names[0] in problem.names:
                return replace(problem, kind=Kind.UNKNOWN)
        return problem

    def word_for(self, key: str) -> int | None:
        return next((target.word.position for target in self.targets if target.key == key), None)


def read_operands(system: AptSystem, command: Command, files: Mapping[str, PackageVersion]) -> Request:
    reader = _Reader(system, command)
    for word in command.operands:
        if node := files.get(word.text):
            reader.request.targets.append(Target(word, node.key, node, node.version))
        elif word.text.startswith(FILE_PREFIXES):
            reader.request.problems.append(missing.file(word))
        elif word.text:
            reader.read(word)
    return reader.request


class _Reader:
    def __init__(self, system: AptSystem, command: Command) -> None:
        self._system = system
        self._command = command
        self.request = Request(command.reinstalls)

    def read(self, word: Word) -> None:
        system, text = self._system, word.text
        removes = self._command.verb in REMOVING_VERBS
        if text[-1] in "+-" and not system.knows(self._key(text)):
            text, removes = text[:-1], text[-1] == "-"
        qualified = _QUALIFIED.fullmatch(text)
        name, sign, qualifier = qualified.groups() if qualified else (text, "", "")
        if name.startswith(("?", "~")):
            self.request.problems.append(missing.search_pattern(word))
            return
        key = self._key(name)
        is_exact = system.knows(key)
        keys = [key] if is_exact else self._expand(word, name, has_qualifier=bool(sign))
        if not keys:
            self.request.problems.append(missing.package(system, word, name))
        for key in keys:
            found = self._select(word, key, sign, qualifier, removes)
            if isinstance(found, Target):
                self.request.targets.append(found)
            elif (is_exact or sign) and (problem := found if is_exact else self._for_a_match(found)):
                self.request.problems.append(problem)
                break

    def _for_a_match(self, problem: Problem) -> Problem | None:
        """What becomes of a pattern's match that lacks the version or the release asked for."""
        has_apt = self._system.has_apt
        if has_apt(generations.FALLS_BACK_ON_NEW_SOLVER) or not has_apt(generations.REWORKED_INSTALL):
            return problem
        return missing.version_of_a_match(problem) if has_apt(generations.PATTERN_VERSIONS_IN_DOUBT) else None

    def _key(self, name: str) -> str:
        bare, colon, architecture = name.partition(":")
        architectures = self._system.architectures
        if colon and architecture != "any":
            return architectures.key(bare, architecture)
        keys = (architectures.key(bare, each) for each in architectures.all)
        return next(filter(self._system.versions, keys), bare)

    def _expand(self, word: Word, pattern: str, has_qualifier: bool) -> list[str]:
        """The packages that a task, a glob or a regular expression stands for."""
        system = self._system
        pattern, colon, architecture = pattern.rpartition(":") if ":" in pattern else (pattern, "", "")
        if pattern.endswith("^"):
            return [] if system.is_partial else system.catalog.keys_with("Task", pattern[:-1])
        if system.is_partial or not _REGEX_CHARACTERS.intersection(pattern):
            return []
        is_apt = self._command.program == "apt"
        # A misspelt name with a dot or a plus is a pattern too, and must not cost a pass over all names.
        literal = max(re.split("[.+]", pattern), key=len) if _LIKE_A_NAME.fullmatch(pattern) else ""
        names = system.dpkg.mentioned_names.union(
            system.catalog.names_containing(literal), (each.name for each in system.dpkg.installed.values())
        )
        found: list[str] = []
        matches: Callable[[str], object] = partial(glob_matches, pattern)
        if _GLOB_CHARACTERS.intersection(pattern) and not (is_apt and set("?[]").intersection(pattern)):
            found = list(filter(matches, names))
        is_anchored = pattern.startswith("^") or pattern.endswith("$")
        if not found and (is_anchored or not is_apt) and (regex := compile_regex(pattern)):
            matches = regex.search
            found = list(filter(matches, names))
            if found and not is_anchored and ".*" not in pattern:
                self.request.warnings.append(missing.read_as_regex(system, word, pattern, sorted(found)))
        unlisted = (len(system.lists), 0)
        found.sort(key=lambda name: (system.catalog.first_mention(name) or unlisted, name))  # Rule 115.
        keys = list(filter(system.knows, (self._key(name + colon + architecture) for name in found)))
        if system.has_apt(generations.FALLS_BACK_ON_NEW_SOLVER) and not colon:  # Rule 121.
            for name in filter(matches, (f"{name}:any" for name in found)):
                if system.providers(name) or (has_qualifier and system.is_in_a_relation(name)):
                    keys.append(name)
        return keys

    def _select(self, word: Word, key: str, sign: str, qualifier: str, removes: bool) -> Target | Problem:
        system = self._system
        is_plain = sign == "/" and qualifier in ("candidate", "newest") and not system.nodes(key)  # Rule 118.
        if sign and not is_plain:
            node = self._with_version(key, qualifier) if sign == "=" else self._in_release(key, qualifier)
            node = node or self._only_provider(key, sign, qualifier)
            if node is None:
                return (missing.version if sign == "=" else missing.release)(system, word, key, qualifier)
            version = qualifier if sign == "=" else None
            # apt also reads a version as a release, and `*` is every release.
            release = qualifier if sign == "/" or qualifier == "*" else None
            return Target(word, node.key, None if removes else node, version, release)
        if removes:
            return Target(word, key, None)
        package = system.candidate(key)
        if package is None:
            providers = system.providers(key)
            if len({provider.name for provider in providers}) != 1 or system.is_partial:
                return missing.candidate(system, word, key, providers)
            package = min(providers, key=lambda provider: provider.key(system.architecture))
        node = system.architectures.node(package)
        return Target(word, node.key, node)

    def _with_version(self, key: str, pattern: str) -> PackageVersion | None:
        nodes = self._system.nodes(key)
        return next((node for node in nodes if node.version and version_matches(pattern, node.version)), None)

    def _only_provider(self, name: str, sign: str, qualifier: str) -> PackageVersion | None:
        """Rule 118."""
        system = self._system
        if not system.has_apt(generations.REWORKED_INSTALL) or system.is_partial:
            return None

        def fits(node: PackageVersion) -> bool:
            if node.key == name or name not in dict(node.offers):
                return False
            if sign == "/":
                return any(qualifier in (each.suite, each.codename) for each in system.lists_with(node))
            versions = {first.name: first.version for first, *_ in node.package.relations("provides")}
            versions[node.package.name] = node.version
            return bool(qualifier) and versions.get(name.partition(":")[0]) == qualifier

        nodes = [
            node for key in system.catalog.keys_offering(name) for node in system.nodes(key) if fits(node)
        ]
        if len({node.key for node in nodes}) != 1:
            return None
        return max(nodes, key=lambda node: list_place(system, node))

    def _in_release(self, key: str, release: str) -> PackageVersion | None:
        system = self._system
        if release == "newest":
            return next(iter(system.nodes(key)), None)
        if release in ("candidate", "installed"):
            package = system.candidate(key) if release == "candidate" else system.dpkg.installed.get(key)
            return system.architectures.node(package) if package else None
        return system.in_release(key, release)
