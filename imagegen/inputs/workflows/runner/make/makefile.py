"""A Makefile, evaluated into variables and rules."""

import re
from dataclasses import dataclass, field

from imagegen.inputs.workflows.runner.make.variables import Variable, Variables, split
from imagegen.inputs.workflows.runner.make.words import stem_of
from imagegen.machine.values import is_known, unknown
from imagegen.shell.interface import Shell
from imagegen.shell.makefile import Assignment, Conditional, Directive, Heading, Setting, Statement, lines_of


@dataclass
class Rule:
    target: str
    """It may be a pattern."""
    prerequisites: list[str]
    recipe: list[str]
    stem: str = ""


@dataclass
class _Branch:
    is_taken: bool | None
    is_settled: bool | None
    """Whether this or an earlier branch of its conditional is taken."""


@dataclass
class Makefile:
    shell: Shell
    rules: list[Rule] = field(default_factory=list)
    settings: list[tuple[str, Assignment]] = field(default_factory=list)
    """A target, and an assignment that holds while it is made."""

    def __post_init__(self) -> None:
        self.variables = Variables(self.shell, self._evaluate)

    def include(self, name: str, *, is_certain: bool = True) -> None:
        if (file := self.shell.find(name)) and file.kind == "file":
            self.variables.assign("MAKEFILE_LIST", "+=", name)
            self.read(file.content, is_certain=is_certain)

    def _evaluate(self, text: str) -> None:
        """What `$(eval …)` assigns outlives the loop or call that it stands in."""
        maps = self.variables.all.maps
        maps.insert(0, assigned := dict[str, Variable]())
        try:
            self.read(text)
        finally:
            maps.pop(0)
        maps[-1].update(assigned)

    def read(self, text: str, *, is_certain: bool = True) -> None:
        branches: list[_Branch] = []
        taken: list[bool | None] = []
        recipe: list[str] | None = None
        for command, statement in lines_of(text):
            if command is not None and recipe is not None:
                recipe += [] if False in taken else [command]
            elif isinstance(statement, Conditional):
                self._branch(statement, branches)
                taken = [branch.is_taken for branch in branches]
            elif statement and False not in taken:
                recipe = self._statement(statement, is_certain=is_certain and None not in taken)

    def _branch(self, line: Conditional, branches: list[_Branch]) -> None:
        if line.word == "if":
            is_skipped = any(branch.is_taken is False for branch in branches)
            holds = False if is_skipped else self._holds(line.test, line.text)
            branches.append(_Branch(holds, holds))
        elif line.word == "endif":
            del branches[-1:]
        elif branches:
            settled = branches[-1].is_settled
            holds = not settled and (self._holds(line.test, line.text) if line.test else True)
            branches[-1] = _Branch(
                None if settled is None and holds else holds,
                settled or holds or (None if None in (settled, holds) else False),
            )

    def _holds(self, test: str, text: str) -> bool | None:
        variables = self.variables
        if test.endswith("def"):
            variable = variables.all.get(variables.expand(text).strip())
            return bool(variable and variable.text) == (test == "ifdef")
        sides = (
            split(text[1:-1], 2)
            if text[:1] == "("
            else [side[1:-1] for side in re.findall("\".*?\"|'.*?'", text)]
        )
        values = [variables.expand(side.strip()) for side in sides]
        return (len(set(values)) == 1) == (test == "ifeq") if is_known(*values) else None

    def _statement(self, statement: Statement, *, is_certain: bool) -> list[str] | None:
        """Gives the recipe that the following lines belong to, if this is a rule."""
        variables = self.variables
        match statement:
            case Assignment():
                self.assign(statement, is_certain=is_certain or statement.is_define)
            case Heading():
                return self._rule(statement)
            case Setting(targets, assignment):
                self.settings += [(target, assignment) for target in variables.expand(targets).split()]
                return []
            case Directive("include", names):
                for name in variables.expand(f"$(wildcard {names})").split():
                    self.include(name, is_certain=is_certain)
            case Directive("export", names):
                variables.exported.update(variables.expand(names).split())
                variables.exports_all |= not names
            case Directive(_, text):
                variables.expand(text)
        return None

    def assign(self, line: Assignment, *, is_certain: bool = True) -> None:
        name = self.variables.expand(line.name)
        text = line.text if is_certain else unknown(f"make's variable {name}")
        self.variables.assign(name, line.operator, text, overrides="override" in line.modifiers)
        self.variables.exported.update([name] if "export" in line.modifiers else [])

    def _rule(self, heading: Heading) -> list[str]:
        targets, recipe = (
            self.variables.expand(heading.targets).split(),
            [heading.command] * bool(heading.command),
        )
        pattern, _, needed = self.variables.expand(heading.needs).rpartition(":")
        prerequisites = needed.replace("|", " ").split()
        for target in targets:
            stem = (stem_of(pattern.strip(), target) or "") if pattern else ""
            self.rules.append(
                Rule(target, [each.replace("%", stem or "%", 1) for each in prerequisites], recipe, stem)
            )
        return recipe
