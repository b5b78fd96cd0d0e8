"""Changes to a command that might cure one of its problems. `fixes` tries them."""

import re
import shlex
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from difflib import get_close_matches

from imagegen import codes
from imagegen.managers.apt.cache.package_version import PackageVersion
from imagegen.managers.apt.cache.system import AptSystem
from imagegen.managers.apt.command.line import Command
from imagegen.managers.apt.command.operands import Target, read_operands
from imagegen.managers.apt.command.result import Problem
from imagegen.managers.apt.diagnose.chains import VersionSearch
from imagegen.managers.apt.diagnose.missing import nearest_versions
from imagegen.managers.apt.formats.package import Package
from imagegen.managers.apt.formats.preferences import Pin

Preference = Callable[[Package], bool]
_FLAGS = {
    codes.NEEDS_YES: "-y",
    codes.DOWNGRADE: "--allow-downgrades",
    codes.BROKEN_PACKAGES: "-f",
}
_VENDOR_PRIORITY = 600
_MAX_VERSIONS = 40


@dataclass(frozen=True)
class Fix:
    text: str
    argv: tuple[str, ...]
    unhold: tuple[str, ...] = ()
    """Holds to lift first."""
    pin: Pin | None = None
    """A pin to write first."""


class Proposals:
    """Yields groups of fixes. Those in a group are rivals, of which the first that works is offered."""

    def __init__(self, system: AptSystem, command: Command, problem: Problem, prefer: Preference) -> None:
        self._system = system
        self._command = command
        self._problem = problem
        self._prefer = prefer
        self._targets = [target for target in read_operands(system, command, {}).targets if target.node]
        self._word = next((word for word in command.operands if word.position == problem.index), None)
        self._target = next((target for target in self._targets if target.word == self._word), None)

    def groups(self) -> Iterator[Iterator[Fix]]:
        code, names = self._problem.code, self._problem.names
        if code == codes.VIRTUAL_PACKAGE:
            providers = sorted(self._system.providers(names[0]), key=lambda p: (not self._prefer(p), p.name))
            yield from (self._instead([provider.name]) for provider in providers[:3])
        elif code == codes.PACKAGE_NOT_FOUND:
            yield (fix for name in self._other_names(names[0]) for fix in self._instead([name]))
        elif code == codes.VERSION_NOT_FOUND:
            yield self._nearest_versions(names[0])
        elif code == codes.REPOSITORY_PRIORITY:
            yield self._priority_pin(names[-1])
        if (
            code in (codes.HELD_PACKAGE, codes.PACKAGE_CONFLICT, codes.VERSION_CONFLICT)
            or code == codes.RELEASE_NOT_FOUND
        ):
            yield self._drop()
        if self._target and code not in (codes.NEEDS_YES, codes.UNAUTHENTICATED):
            yield self._other_versions(self._target)
        if self._problem.held:
            yield self._lift_holds()
        if code in _FLAGS:
            yield self._add_flag(_FLAGS[code])

    def _instead(self, words: list[str]) -> Iterator[Fix]:
        """The word at fault gives way to these, as does any other word for one of the same packages."""
        if self._word:
            names = {word.partition("=")[0] for word in words}
            displaced = {t.word.position for t in self._targets if t.word.text.partition("=")[0] in names}
            argv = [[] if at in displaced else [text] for at, text in enumerate(self._command.argv)]
            argv[self._word.position] = words
            yield Fix(
                f"install {' '.join(map(_quoted, words))}", tuple(text for part in argv for text in part)
            )

    def _drop(self) -> Iterator[Fix]:
        if word := self._word:
            argv = self._command.argv
            installed = filter(None, map(self._system.dpkg.installed.get, self._problem.held))
            reason = next((f", as the image has {package}" for package in installed), "")
            if reason or len(self._command.operands) > 1:
                subject = "it" if self._problem.lines[0].startswith(word.text) else word.text
                yield Fix(f"drop {subject}{reason}", argv[: word.position] + argv[word.position + 1 :])

    def _other_names(self, name: str) -> Iterator[str]:
        """What replaces it, the same name with other numbers, and then near spellings."""
        system = self._system
        for source in system.lists:
            yield from (package.name for package in source.index.replacing(name))
        start = re.split(r"[0-9]", name.lower())[0][:2]
        names = [
            other for other in system.names() if other.startswith(start) and abs(len(other) - len(name)) < 6
        ]
        shape = _without_numbers(name.lower())
        same_shape = [other for other in names if _without_numbers(other) == shape]
        yield from get_close_matches(name.lower(), sorted(same_shape), n=2, cutoff=0)
        yield from get_close_matches(name.lower(), names, n=2, cutoff=0.8)

    def _nearest_versions(self, key: str) -> Iterator[Fix]:
        wanted = self._word.text.rpartition("=")[2] if self._word else ""
        nodes = {node.version: node for node in self._system.nodes(key)}
        yield from self._with_chains([nodes[each] for each in nearest_versions(self._system, key, wanted)])

    def _other_versions(self, target: Target) -> Iterator[Fix]:
        nodes = [node for node in self._system.nodes(target.key) if node.version]
        if target.node and target.version is not None:
            yield from self._with_chains([target.node])
        yield from self._with_chains(nodes)

    def _with_chains(self, nodes: list[PackageVersion]) -> Iterator[Fix]:
        system, search = self._system, VersionSearch(self._system)
        held = {key: system.dpkg.installed.get(key) for key in system.dpkg.holds}
        fixed = {key: system.architectures.node(package) for key, package in held.items() if package}
        ordered = sorted(nodes, key=lambda n: (n is not fixed.get(n.key), not self._prefer(n.package)))
        for node in ordered[:_MAX_VERSIONS]:
            if (pins := search.pins_for(node, fixed)) is not None:
                words = [self._word_for(node), *(f"{key}={pin.version}" for key, pin in pins.items())]
                yield from self._instead(list(dict.fromkeys(words)))

    def _word_for(self, node: PackageVersion) -> str:
        """An old version of a mere pointer to another package is better written as that package."""
        target = self._target
        if target and target.version is None and node is not target.node and len(node.depends) == 1:
            (relation, *others), candidate = node.depends[0], self._system.candidate(node.depends[0][0].name)
            is_pointer = not others and relation.name.startswith(f"{node.key}-")
            if is_pointer and candidate and candidate.version == node.version:
                return f"{relation.name}={node.version}" if self._system.is_partial else relation.name
        return f"{node.key}={node.version}"

    def _add_flag(self, flag: str) -> Iterator[Fix]:
        program, *words = self._command.argv
        at = words.index("--") if "--" in words else len(words)
        argv = (program, *words[:at], flag, *words[at:])
        yield Fix(f"add {flag}", argv)
        if held := tuple(name for name in self._problem.names if name in self._system.dpkg.holds):
            yield Fix(f"run `apt-mark unhold {' '.join(held)}` first, and add {flag}", argv, held)

    def _lift_holds(self) -> Iterator[Fix]:
        held = self._problem.held
        yield Fix(f"run `apt-mark unhold {' '.join(held)}` first", self._command.argv, held)

    def _priority_pin(self, key: str) -> Iterator[Fix]:
        for source in dict.fromkeys(s for offer in self._system.versions(key) for s in offer.lists):
            kind, value = ("release", f"o={source.origin}") if source.origin else ("origin", source.host)
            stanza = shlex.quote(f"Package: *\\nPin: {kind} {value}\\nPin-Priority: {_VENDOR_PRIORITY}\\n")
            text = f"pin that repository first: printf {stanza} > /etc/apt/preferences.d/vendor"
            yield Fix(text, self._command.argv, pin=Pin((), kind, value, _VENDOR_PRIORITY))


def _without_numbers(name: str) -> str:
    return re.sub(r"[0-9][0-9.-]*|t64$", "", name)


def _quoted(word: str) -> str:
    return word if re.fullmatch(r"\w[\w.+:=~-]*", word) else shlex.quote(word)
