"""Reading a Makefile into variables and rules."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from imagegen.inputs.workflows.runner.make.variables import Variable, Variables, outside_brackets, split
from imagegen.inputs.workflows.runner.make.words import stem_of
from imagegen.machine.values import is_known, unknown
from imagegen.shell.interface import Shell

_LINE = re.compile(r"(?>(?:\\\n|[^\n])*)\n")
_CONDITION = re.compile(r"(else\s+)?(ifn?eq|ifn?def)\b\s*(.*)")
_MODIFIERS = re.compile(r"(?:(?:export|override|private)\s+)*")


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
    settings: list[tuple[str, str]] = field(default_factory=list)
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
        lines = (line[0][:-1] for line in _LINE.finditer(text + "\n"))
        branches: list[_Branch] = []
        recipe: list[str] | None = None
        for written in lines:
            taken = [branch.is_taken for branch in branches]
            if written.startswith("\t") and recipe is not None:
                recipe += [] if False in taken else [written[1:].replace("\\\n\t", "\\\n")]
                continue
            line = re.split(r"(?<!\\)#", re.sub(r"\s*\\\n\s*", " ", written))[0].replace("\\#", "#").strip()
            if not line or self._is_conditional(line, branches):
                continue
            if define := re.fullmatch(rf"{_MODIFIERS.pattern}define\s+(\S+?)\s*([:+?]*=)?", line):
                body = "\n".join(_until_endef(lines))
                if False not in taken:
                    self.variables.assign(self.variables.expand(define[1]), define[2] or "=", body)
            elif False not in taken:
                recipe = self._statement(line, is_certain=is_certain and None not in taken)

    def _is_conditional(self, line: str, branches: list[_Branch]) -> bool:
        condition = _CONDITION.fullmatch(line)
        if condition and not condition[1]:
            is_skipped = any(branch.is_taken is False for branch in branches)
            holds = False if is_skipped else self._holds(condition[2], condition[3])
            branches.append(_Branch(holds, holds))
        elif branches and (condition or line == "else"):
            settled = branches[-1].is_settled
            holds = not settled and (self._holds(condition[2], condition[3]) if condition else True)
            branches[-1] = _Branch(
                None if settled is None and holds else holds,
                settled or holds or (None if None in (settled, holds) else False),
            )
        elif line == "endif":
            del branches[-1:]
        else:
            return False
        return True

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

    def _statement(self, line: str, *, is_certain: bool) -> list[str] | None:
        """Gives the recipe that the following lines belong to, if this is a rule."""
        variables = self.variables
        if self.assignment(line, is_certain=is_certain):
            return None
        word, _, rest = line.replace("\t", " ").partition(" ")
        if word in ("include", "-include", "sinclude"):
            for name in variables.expand(f"$(wildcard {rest})").split():
                self.include(name, is_certain=is_certain)
        elif word == "export":
            variables.exported.update(variables.expand(rest).split())
            variables.exports_all |= not rest
        elif (colon := next(outside_brackets(line, ":"), None)) is not None:
            return self._rule(variables.expand(line[:colon]).split(), line[colon:].lstrip(":"))
        else:
            variables.expand(line)
        return None

    def assignment(self, line: str, *, is_certain: bool = True) -> bool:
        if not (parts := _assignment(line)):
            return False
        modifiers, name, operator, text = parts
        name = self.variables.expand(name)
        text = text if is_certain else unknown(f"make's variable {name}")
        self.variables.assign(name, operator, text, overrides="override" in modifiers)
        self.variables.exported.update([name] if "export" in modifiers else [])
        return True

    def _rule(self, targets: list[str], rest: str) -> list[str]:
        end = next(outside_brackets(rest, ";"), len(rest))
        if _assignment(rest[:end].strip()):
            self.settings += [(target, rest.strip()) for target in targets]
            return []
        recipe = [rest[end + 1 :]] if rest[end + 1 :] else []
        pattern, _, needed = self.variables.expand(rest[:end]).rpartition(":")
        prerequisites = needed.replace("|", " ").split()
        for target in targets:
            stem = (stem_of(pattern.strip(), target) or "") if pattern else ""
            self.rules.append(
                Rule(target, [each.replace("%", stem or "%", 1) for each in prerequisites], recipe, stem)
            )
        return recipe


def _assignment(line: str) -> tuple[str, str, str, str] | None:
    """Its modifiers, name, operator and value."""
    if (equals := next(outside_brackets(line, "="), None)) is None:
        return None
    start = line[:equals].rstrip(":+?!")
    if next(outside_brackets(start, ":"), None) is not None:
        return None
    name = _MODIFIERS.sub("", start, count=1)
    return start.removesuffix(name), name.strip(), line[len(start) : equals + 1], line[equals + 1 :].lstrip()


def _until_endef(lines: Iterator[str]) -> Iterator[str]:
    for line in lines:
        if line.split()[:1] == ["endef"]:
            return
        yield line
