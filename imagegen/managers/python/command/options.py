"""Command lines, read by the options that each release was recorded to take (see data/)."""

from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

from packaging.version import Version

from imagegen import codes
from imagegen.errors import did_you_mean
from imagegen.findings import Edit, Repair
from imagegen.machine.values import Field, Place, is_known, known_pieces, place_of, to_text, why_unknown
from imagegen.managers.python.errors import Refused, Undecided

TRUE_WORDS = ("y", "yes", "t", "true", "on", "1")
"""What turns a setting on, for pip and for uv."""
_DATA = Path(__file__).parent / "data"
# Debian patched this into its pip 20, which the recorded releases do not show.
_DEBIAN_ONLY = "--system"


class Tool(NamedTuple):
    name: Literal["pip", "uv"]
    version: Version | None = None
    """None where it is not known. It then behaves as the newest, and no option is refused."""

    def is_before(self, release: str) -> bool:
        return self.version is not None and self.version < _release(release)

    def __str__(self) -> str:
        return f"{self.name} {self.version or ''}".rstrip()


_release = cache(Version)


class Option(NamedTuple):
    main: str
    takes_value: bool
    first: Version
    last: Version


@dataclass
class Options:
    """What a command was given, by each option's main name. A flag's value is the word that set it."""

    given: list[tuple[str, str]] = field(default_factory=list)
    operands: list[str] = field(default_factory=list)

    def all(self, *names: str) -> list[str]:
        return [value for name, value in self.given if name in names]

    def last(self, *names: str) -> str | None:
        return next(reversed(self.all(*names)), None)

    def has(self, *names: str) -> bool:
        return self.last(*names) is not None

    def first_of(self, names: Container[str]) -> str | None:
        """The name of the first of these that is given."""
        return next((name for name, _ in self.given if name in names), None)

    def is_on(self, name: str) -> bool:
        """For a flag that a later `--no-...` turns off."""
        both = (name, f"--no{name[1:]}")
        return next((given for given, _ in reversed(self.given) if given in both), None) == name

    def after(self, defaults: Iterable[tuple[str, str]]) -> "Options":
        return Options([*defaults, *self.given], self.operands)


@cache
def _recorded(tool: str) -> tuple[list[Version], dict[str, dict[str, Option]]]:
    releases, *rows = (_DATA / f"{tool}.txt").read_text().splitlines()
    commands: dict[str, dict[str, Option]] = {}
    for command, name, main, kind, first, last in map(str.split, rows):
        commands.setdefault(command, {})[name] = Option(
            main, kind == "value", _release(first), _release(last)
        )
    return list(map(_release, releases.split())), commands


@cache
def options_of(tool: Tool, command: str) -> Mapping[str, Option]:
    """An option is left out only if the recorded releases on both sides of this one lack it."""
    releases, commands = _recorded(tool.name)
    if (version := tool.version) is None:
        return commands[command]
    below = max((release for release in releases if release <= version), default=releases[0])
    above = min((release for release in releases if release >= version), default=releases[-1])
    if below.release[:2] == version.release[:2]:
        above = below
    return {name: o for name, o in commands[command].items() if o.first <= above and o.last >= below}


def split_command(tool: str, words: Sequence[str]) -> tuple[str, list[str]]:
    """The subcommand, which in uv may be two words, and all other words."""
    general, position = (
        options_of(Tool("uv"), "venv") if tool == "uv" else options_of(Tool("pip"), "config"),
        0,
    )
    while position < len(words) and words[position].startswith("-"):
        position += 2 if (option := general.get(words[position])) and option.takes_value else 1
    is_group = tool == "uv" and "".join(words[position : position + 1]) in ("pip", "python", "self")
    end = position + (2 if is_group else 1)
    return " ".join(words[position:end]), [*words[:position], *words[end:]]


def parse(tool: Tool, command: str, words: Sequence[str], place: Place) -> Options:
    known, options, waiting = options_of(tool, command), Options(), list(reversed(words))
    while waiting:
        word = waiting.pop()
        if word == "--":
            options.operands += reversed(waiting)
            break
        if not is_known(word[:1]):
            raise Undecided(f"one of its words is {why_unknown(word)}", "write the word out, or use an ARG")
        if not word.startswith("-") or word == "-":
            options.operands.append(word)
            continue
        is_long = word.startswith("--")
        name, equals, rest = word.partition("=") if is_long else (word[:2], word[2:], word[2:])
        if name == _DEBIAN_ONLY and tool.name == "pip" and tool.is_before("21"):
            continue
        option = known.get(name) or _abbreviated(tool, command, name, word, place_of(word, place))
        if not option.takes_value:
            if equals and is_long:
                raise Refused(codes.PIP_USAGE, f"{name} takes no value", place_of(word, place))
            waiting += [_like(word, f"-{rest}")] if equals else []
            options.given.append((option.main, word))
        elif equals or waiting:
            value = _like(word, rest if is_long or tool.name == "pip" else rest.removeprefix("="))
            options.given.append((option.main, value if equals else waiting.pop()))
        else:
            raise Refused(codes.PIP_USAGE, f"{name} is given no value", place_of(word, place))
    return options


def _like(word: str, text: str) -> str:
    part = Field(text)
    part.place = word.place if isinstance(word, Field) else None
    return part


def _abbreviated(tool: Tool, command: str, name: str, word: str, place: Place) -> Option:
    """pip takes any start of a long option that fits only one."""
    known = options_of(tool, command)
    if len(known_pieces(name)) > 1:
        raise Undecided(f"one of its options is {why_unknown(name)}")
    fitting = [other for other in known if other.startswith(name) and tool.name == "pip" and len(name) > 2]
    if len(fitting) == 1:
        return known[fitting[0]]
    releases, commands = _recorded(tool.name)
    oldest = Version("0") if name in commands[command] else releases[0]
    is_recorded = (
        tool.version and oldest <= tool.version and tool.version.release[:2] <= releases[-1].release[:2]
    )
    # uv hides some options, so only those that were put to it are known to be refused.
    if not is_recorded or (tool.name == "uv" and name not in options_of(Tool("pip"), "install")):
        raise Undecided(f"the check does not know the option {to_text(name)} of {tool}")
    if fitting:
        raise Refused(codes.PIP_USAGE, f"to {tool}, {name} could mean {' or '.join(fitting)}", place)
    message, other = f"{tool} has no option {to_text(name)}", commands[command].get(name)
    if other is None:
        raise Refused(codes.PIP_USAGE, message + did_you_mean(name, known), place)
    drop = () if other.takes_value and "=" not in word else (Repair((Edit(*place, word, ""),)),)
    if tool.version and tool.version > other.last:
        raise Refused(codes.PIP_USAGE, f"{message}: it was last seen in {other.last}", place, "drop it", drop)
    fix = f"drop it, or first run `pip install --upgrade '{tool.name}>={other.first}'`"
    raise Refused(codes.PIP_USAGE, f"{message}: it came with {other.first}", place, fix, drop)
