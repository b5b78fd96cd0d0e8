"""The `make` command: its goals, their prerequisites, and each recipe in the shell model."""

import re
from collections.abc import Sequence
from dataclasses import replace

from imagegen.inputs.workflows.runner.builder import Builder
from imagegen.inputs.workflows.runner.make.makefile import Makefile, Rule
from imagegen.inputs.workflows.runner.make.variables import Variable, run_briefly
from imagegen.inputs.workflows.runner.make.words import stem_of
from imagegen.machine.values import PRESUMED, Status, is_known
from imagegen.shell.interface import Shell
from imagegen.shell.makefile import USUAL_NAMES, MakeCall, read_call
from imagegen.shell.programs.arguments import require_known
from imagegen.shell.signals import Unmodelled

_PASSED_DOWN = "MAKEOVERRIDES"


class _Maker:
    def __init__(self, makefile: Makefile) -> None:
        self._makefile = makefile
        self._variables = makefile.variables
        self._begun: set[str] = set()
        self._is_one_shell = any(rule.target == ".ONESHELL" for rule in makefile.rules)
        self._exports_all = any(rule.target == ".EXPORT_ALL_VARIABLES" for rule in makefile.rules)

    def make(self, target: str) -> Status:
        require_known(target)
        if target in self._begun:
            return 0
        self._begun.add(target)
        rules = self._rules(target)
        recipe = next((rule for rule in reversed(rules) if rule.recipe), Rule(target, [], []))
        needed = list(dict.fromkeys(name for rule in (recipe, *rules) for name in rule.prerequisites))
        with self._variables.local({}):
            for pattern, assignment in self._makefile.settings:
                if stem_of(pattern, target) is not None:
                    self._makefile.assign(assignment)
            if any(map(self.make, needed)):
                return 2
            automatic = {"@": target, "*": recipe.stem, "<": "".join(needed[:1]), "^": " ".join(needed)}
            with self._variables.local(
                {**automatic, "@D": target.rpartition("/")[0] or ".", "@F": target.rpartition("/")[2]}
            ):
                return self._run(list(map(self._variables.expand, recipe.recipe)))

    def _rules(self, target: str) -> list[Rule]:
        """Its own, and where they have no recipe, the pattern that fits most closely."""
        own = [rule for rule in self._makefile.rules if rule.target == target]
        fitting = [
            replace(
                rule, stem=stem, prerequisites=[name.replace("%", stem, 1) for name in rule.prerequisites]
            )
            for rule in self._makefile.rules
            if rule.recipe and rule.target != "%" and (stem := stem_of(rule.target, target))
        ]
        has_recipe = any(rule.recipe for rule in own)
        return own if has_recipe or not fitting else [*own, min(fitting, key=lambda rule: len(rule.stem))]

    def _run(self, recipe: Sequence[str]) -> Status:
        lines = [line for text in recipe for line in re.split(r"(?<!\\)\n", text) if line.strip()]
        exported = self._variables.passed_on(exports_all=self._exports_all) if lines else []
        commands = [(line.lstrip("@-+ \t"), bool(re.match(r"[@+\s]*-", line))) for line in lines]
        if self._is_one_shell:
            commands = [("\n".join(command for command, _ in commands), False)]
        for command, may_fail in commands:
            shell, argv = self._makefile.shell, ["env", *exported, "bash", "-c", command]
            may_build = shell.service(Builder).session.reach.may_build(command)
            if (shell.launch(argv) if may_build else run_briefly(shell, argv)) and not may_fail:
                return 2
        return PRESUMED


def _make(shell: Shell, call: MakeCall) -> Status:
    for folder in call.folders:
        shell.process.directory = shell.path(folder)
    shell.process.assign("PWD", shell.process.directory)
    assignments = [*filter(None, (shell.process.value(_PASSED_DOWN) or "").split("\0")), *call.assignments]
    goals = call.goals
    if any(map(is_known, goals)):
        goals = list(filter(is_known, goals))
    makefile = Makefile(shell)
    variables = makefile.variables
    built_in = {
        "MAKE": "make",
        "CURDIR": shell.process.directory,
        "MAKECMDGOALS": " ".join(goals),
        _PASSED_DOWN: "\0".join(assignments),
    }
    variables.all.update({name: Variable(text) for name, text in built_in.items()})
    for name, _, text in (word.partition("=") for word in assignments):
        variables.all[name.rstrip(":")] = Variable(text, False, "command line")
        variables.exported |= {name.rstrip(":"), _PASSED_DOWN}
    for name in call.files or [name for name in USUAL_NAMES if shell.find(name)][:1]:
        makefile.include(name)
    if not makefile.rules:
        raise Unmodelled
    first = [rule.target for rule in makefile.rules if rule.target[0] != "." and "%" not in rule.target][:1]
    maker = _Maker(makefile)
    return 2 if any(map(maker.make, goals or variables.value(".DEFAULT_GOAL").split() or first)) else PRESUMED


def make(shell: Shell, argv: Sequence[str]) -> Status:
    call = read_call(argv)
    return shell.subshell(lambda: _make(shell, call))
