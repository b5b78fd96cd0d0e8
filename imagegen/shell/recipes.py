"""The part of a Makefile that a goal can lead to, judged by its words alone."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice

from imagegen.shell.makefile import Assignment, Conditional, Directive, Heading, Setting, Statement, lines_of

MAX_GOALS = 256
_INVOCATION = re.compile(r"\bmake\b((?:\\\n|[^\n;&|)])*)")
_NOT_A_GOAL = re.compile(r"""\s-[Cf]\s+\S+|\s-\S+|\s\w+=(?:"[^"]*"|'[^']*'|\$\{\{.*?\}\}|\S)*|\s\d+\b|\\\n""")


def goals_in(script: str) -> set[str] | None:
    """Those of every `make` in the script. None where one is the default or is computed."""
    lists = [_NOT_A_GOAL.sub(" ", words).split() for words in _INVOCATION.findall(script)]
    is_plain = lists and all(goals and re.fullmatch(r"[\w./-]+", "".join(goals)) for goals in lists)
    return {goal for goals in lists for goal in goals} if is_plain else None


class Recipes:
    def __init__(self, text: str) -> None:
        self._text = text
        self._rules: dict[str, str] = defaultdict(str)
        self._needs: dict[str, str] = defaultdict(str)
        self._variables: dict[str, str] = defaultdict(str)
        self._is_open = bool(re.search(r"\$[({]eval", text))
        targets: list[str] = []
        for command, statement in lines_of(text):
            if command is not None and targets:
                self._add(targets, "", command)
            elif statement and not isinstance(statement, Conditional):
                targets = self._take(statement)
        self._is_open |= any("%" in name or "$" in name for name in self._rules)

    def _take(self, statement: Statement) -> list[str]:
        """Both ways of every condition count. Gives the targets, if this starts a rule."""
        match statement:
            case Heading(targets, needs, command):
                self._add(targets.split(), needs, f"{needs}\n{command}")
                return targets.split()
            case Assignment(name=name, text=text) | Setting(assignment=Assignment(name=name, text=text)):
                self._variables[name] += text + "\n"
            case Directive("include", _):
                self._is_open = True
        return []

    def _add(self, targets: Iterable[str], needs: str, command: str) -> None:
        for target in targets:
            self._rules[target] += command.replace("\\\n", " ") + "\n"
            self._needs[target] += needs + " "

    def commands_of(self, goals: Iterable[str]) -> Iterator[str]:
        """The rules that the goals lead to, with variables filled in. No goal means the first one."""
        names = list(goals) or [name for name in self._rules if name[0] != "."][:1]
        for name in islice(names, MAX_GOALS):
            if rule := self._filled(self._rules.get(name, "")):
                yield rule
                called = re.findall(r"(?:\$[({]MAKE[)}]|\bmake) ([^\n;&]*)", rule)
                words = " ".join([self._filled(self._needs[name]), *called]).split()
                names += [word for word in dict.fromkeys(words) if word not in names]

    def _filled(self, text: str) -> str:
        def value(match: re.Match[str]) -> str:
            return " ".join(self._variables.get(match[1], match[0]).split())

        return re.sub(r"\$[({](\w+)[)}]", value, text)

    def reached_by(self, goals: set[str]) -> str:
        """All of the file where a name may be a pattern's, be computed, or be in an included file."""
        if self._is_open and not goals <= self._rules.keys():
            return self._text
        names, texts = sorted(goals), []
        for name in names:
            rule = self._rules.get(name, "")
            needs = self._needs[name].split()
            if re.search(r"\$[({](MAKE|call)|\bmake\b", rule) or (
                self._is_open and set(needs) - self._rules.keys()
            ):
                return self._text
            texts.append(rule + self._variables.get(name, ""))
            names += [
                word
                for word in dict.fromkeys([*needs, *re.findall(r"\$[({](\w+)", texts[-1])])
                if word not in names
            ]
        return "\n".join(texts)
