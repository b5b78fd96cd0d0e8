"""Changes to a command that might cure one of its problems. `fixes` tries them."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from imagegen import codes
from imagegen.managers.apt.cache.package_version import PackageVersion
from imagegen.managers.apt.cache.system import AptSystem
from imagegen.managers.apt.command.line import Command
from imagegen.managers.apt.command.operands import Target, read_operands
from imagegen.managers.apt.command.result import Problem
from imagegen.managers.apt.diagnose.chains import VersionSearch
from imagegen.managers.apt.diagnose.fix import Cost, Fix, name_in, verb_position
from imagegen.managers.apt.diagnose.missing import nearest_versions
from imagegen.managers.apt.diagnose.spelling import spelling_of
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


class Proposals:
    """Yields groups of fixes. Those in a group are rivals, of which the first that works is offered."""

    def __init__(self, system: AptSystem, command: Command, problem: Problem, prefer: Preference) -> None:
        self._system = system
        self._command = command
        self._problem = problem
        self._prefer = prefer
        self._word = next((word for word in command.operands if word.position == problem.index), None)
        targets = read_operands(system, command, {}).targets
        self._target = next((target for target in targets if target.node and target.word == self._word), None)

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
        if self._target and code not in (codes.NEEDS_YES, codes.UNAUTHENTICATED):
            yield self._other_versions(self._target, follows_pointers=False)
            yield self._other_versions(self._target, follows_pointers=True)
        if self._problem.held:
            yield self._lift_holds()
        if code in _FLAGS:
            yield self._add_flag(_FLAGS[code])
        if code != codes.NEEDS_YES:
            yield self._drop()

    def _instead(self, words: list[str]) -> Iterator[Fix]:
        """The word at fault gives way to these, and any other word for one of them changes in its place."""
        if self._word is None:
            return
        written = self._command.argv
        argv, rest = [[text] for text in written], {name_in(word): word for word in words[1:]}
        others = [word for word in self._command.operands if word != self._word]
        for other in others:
            if name_in(other.text) in rest or name_in(other.text) == name_in(words[0]):
                argv[other.position] = list(filter(None, [rest.pop(name_in(other.text), None)]))
        argv[self._word.position] = [words[0], *rest.values()]
        after = tuple(text for part in argv for text in part)
        kept = {*after, *map(name_in, after)}
        cost = Cost.NONE if kept.issuperset(written) else Cost.WORD
        yield Fix(after, cost, tuple(words), tuple(word for word in words if word not in written))

    def _drop(self) -> Iterator[Fix]:
        """Only where the image has that very package, so that nothing is lost."""
        word, argv = self._word, self._command.argv
        if word and self._command.verb == "install":
            package = self._system.dpkg.installed.get(name_in(word.text))
            if package:
                yield Fix(argv[: word.position] + argv[word.position + 1 :], Cost.PACKAGE, drop=(package,))

    def _other_names(self, name: str) -> Iterator[str]:
        """What replaces it, the same name with other numbers, and then near spellings."""
        system = self._system
        for source in system.lists:
            yield from (package.name for package in source.index.replacing(name))
        yield from spelling_of(system.catalog).like(name.lower())

    def _nearest_versions(self, key: str) -> Iterator[Fix]:
        wanted = self._word.text.rpartition("=")[2] if self._word else ""
        nodes = {node.version: node for node in self._system.nodes(key)}
        yield from self._with_chains([nodes[each] for each in nearest_versions(self._system, key, wanted)])

    def _other_versions(self, target: Target, follows_pointers: bool) -> Iterator[Fix]:
        nodes = [node for node in self._system.nodes(target.key) if node.version]
        if follows_pointers:
            nodes = [node for node in nodes if self._pointed_to(node)]
        elif target.node and target.version is not None:
            yield from self._with_chains([target.node])
        yield from self._with_chains(nodes, follows_pointers)

    def _with_chains(self, nodes: list[PackageVersion], follows_pointers: bool = False) -> Iterator[Fix]:
        system, search = self._system, VersionSearch(self._system)
        held = {key: system.dpkg.installed.get(key) for key in system.dpkg.holds}
        fixed = {key: system.architectures.node(package) for key, package in held.items() if package}
        ordered = sorted(nodes, key=lambda n: (n is not fixed.get(n.key), not self._prefer(n.package)))
        for node in ordered[:_MAX_VERSIONS]:
            if (pins := search.pins_for(node, fixed)) is not None:
                words = [self._word_for(each, node) for each in (node, *pins.values())]
                words[0] = (follows_pointers and self._pointed_to(node)) or words[0]
                for fix in self._instead(list(dict.fromkeys(words))):
                    yield replace(fix, cost=Cost.ALIAS) if follows_pointers else fix

    def _word_for(self, node: PackageVersion, root: PackageVersion) -> str:
        """A chain keeps the user's spelling of its version, so that a glob goes on moving all of it."""
        target = self._target
        if target and target.version and root is target.node and node.version == root.version:
            return target.word.text if node is root else f"{node.key}={target.version}"
        return f"{node.key}={node.version}"

    def _pointed_to(self, node: PackageVersion) -> str | None:
        """An old version of a mere pointer to another package can also be written as that package."""
        target = self._target
        if target and target.version is None and node is not target.node and len(node.depends) == 1:
            (relation, *others), candidate = node.depends[0], self._system.candidate(node.depends[0][0].name)
            is_pointer = not others and relation.name.startswith(f"{node.key}-")
            if is_pointer and candidate and candidate.version == node.version:
                return f"{relation.name}={node.version}" if self._system.is_partial else relation.name
        return None

    def _add_flag(self, flag: str) -> Iterator[Fix]:
        written = self._command.argv
        at = verb_position(self._command) + 1
        argv, cost = (*written[:at], flag, *written[at:]), Cost.NONE if flag == "-y" else Cost.SAFEGUARD
        yield Fix(argv, cost, flags=(flag,))
        if held := tuple(name for name in self._problem.names if name in self._system.dpkg.holds):
            yield Fix(argv, Cost.SAFEGUARD, flags=(flag,), unhold=held)

    def _lift_holds(self) -> Iterator[Fix]:
        yield Fix(self._command.argv, Cost.SAFEGUARD, unhold=self._problem.held)

    def _priority_pin(self, key: str) -> Iterator[Fix]:
        for source in dict.fromkeys(s for offer in self._system.versions(key) for s in offer.lists):
            kind, value = ("release", f"o={source.origin}") if source.origin else ("origin", source.host)
            yield Fix(self._command.argv, Cost.SAFEGUARD, pin=Pin((), kind, value, _VENDOR_PRIORITY))
