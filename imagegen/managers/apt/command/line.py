"""An apt-get or apt command line, read as apt reads it."""

from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from imagegen import codes
from imagegen.errors import did_you_mean
from imagegen.managers.apt.command.options import (
    ALL_OPTIONS,
    APT_GET_VERBS,
    APT_ONLY_VERBS,
    Option,
    options_of,
)
from imagegen.managers.apt.errors import AptError
from imagegen.managers.apt.formats.config import Config, parse_bool

FILE_PREFIXES = ("/", "./", "../")
_SYNONYMS = {"full-upgrade": "dist-upgrade", "auto-remove": "autoremove", "auto-clean": "autoclean"}


class Word(NamedTuple):
    text: str
    position: int
    """Its index in argv."""


@dataclass(frozen=True)
class Command:
    argv: tuple[str, ...]
    verb: str
    """`dist-upgrade` for `full-upgrade` too, and `help` when apt would only print its help or version."""
    operands: tuple[Word, ...]
    config: Config
    """The image's configuration, with what the options set."""
    options: tuple[tuple[Word, str], ...] = ()
    """Each option, and the setting that it stands for."""

    @property
    def program(self) -> str:
        return self.argv[0].rpartition("/")[2]

    @property
    def assumes_yes(self) -> bool:
        quiet = self.config.get("quiet")
        very_quiet = quiet.isdecimal() and quiet.lstrip("0") not in ("", "1")
        return self.config.flag("APT::Get::Assume-Yes") or (very_quiet and not self.simulates)

    @property
    def allows_new_packages(self) -> bool:
        """For `upgrade`."""
        return self.config.flag("APT::Get::Upgrade-Allow-New", self.program == "apt")

    @property
    def autoremoves(self) -> bool:
        return self.verb in ("autoremove", "autopurge") or self.config.flag("APT::Get::AutomaticRemove")

    @property
    def reinstalls(self) -> bool:
        return self.verb == "reinstall" or self.config.flag("APT::Get::ReInstall")

    @property
    def simulates(self) -> bool:
        return self.config.flag("APT::Get::Simulate")

    @property
    def local_debs(self) -> tuple[Word, ...]:
        """The operands that apt takes for files."""
        return tuple(
            word
            for word in self.operands
            if word.text.startswith(FILE_PREFIXES) and word.text.endswith(".deb")
        )


def parse_command(argv: Sequence[str], config: Config) -> Command:
    """Raises AptError where apt would refuse the command line. argv[0] is the program."""
    program = argv[0].rpartition("/")[2]
    verbs = APT_GET_VERBS | APT_ONLY_VERBS if program == "apt" else APT_GET_VERBS
    likely_verb = next((word for word in argv[1:] if word in verbs), "")
    reader = _Reader(argv, config.for_program(program), options_of(likely_verb), likely_verb)
    reader.read()
    config = reader.config
    if config.flag("help") or config.flag("version"):
        return Command(tuple(argv), "help", (), config)
    if not reader.operands:
        raise AptError(codes.APT_USAGE, f"{program} is given no operation", index=0)
    verb, *operands = reader.operands
    if verb.text not in verbs:
        message = f"{program} has no operation {verb.text!r}{did_you_mean(verb.text, verbs)}"
        raise AptError(codes.APT_USAGE, message, index=verb.position)
    if verb.text == "update" and operands:
        message = f"update takes no arguments, but is given {operands[0].text!r}; is a `&&` missing?"
        raise AptError(codes.APT_USAGE, message, index=operands[0].position)
    name = _SYNONYMS.get(verb.text, verb.text)
    return Command(tuple(argv), name, tuple(operands), config, tuple(reader.options))


class _Reader:
    def __init__(
        self, argv: Sequence[str], config: Config, known: Mapping[str, Option] | None, verb: str
    ) -> None:
        self.config = config
        self.operands: list[Word] = []
        self.options: list[tuple[Word, str]] = []
        self._words = deque(Word(text, position) for position, text in enumerate(argv) if position)
        self._known = known or ALL_OPTIONS
        self._is_strict = known is not None
        self._verb = verb

    def read(self) -> None:
        while self._words:
            word = self._words.popleft()
            if word.text == "--":
                self.operands += self._words
                return
            if word.text.startswith("--"):
                self._read_long(word)
            elif word.text.startswith("-"):
                self._read_short(word)
            else:
                self.operands.append(word)

    def _read_long(self, word: Word) -> None:
        name, equals, value = word.text[2:].partition("=")
        name = name.lower() if len(name) > 1 else ""
        sense, _, rest = name.partition("-")
        if option := self._known.get(name):
            self._apply(word, option, value if equals else None)
        elif (option := self._known.get(rest)) and not option.takes_value and parse_bool(sense) is not None:
            self._apply(word, option, value if equals else sense)
        else:
            self._refuse(word)

    def _read_short(self, word: Word) -> None:
        for at, letter in enumerate(word.text[1:], 2):
            if not (option := self._known.get(letter)):
                return self._refuse(word)
            rest = word.text[at:]
            is_level = option.setting == "quiet" and rest.isdecimal()
            if rest and (option.takes_value or rest[0] == "=" or is_level or parse_bool(rest) is not None):
                return self._apply(word, option, rest.removeprefix("="))
            self._apply(word, option, None, is_last=not rest)
        return None

    def _apply(self, word: Word, option: Option, value: str | None, is_last: bool = True) -> None:
        if value is None and is_last and self._words and _takes(option, self._words[0].text):
            value = self._words.popleft().text
        setting = option.setting
        if option.takes_value:
            if value is None:
                raise AptError(codes.APT_USAGE, f"{word.text} needs a value", index=word.position)
            if setting == "option":
                setting, equals, value = value.partition("=")
                if not equals:
                    raise AptError(codes.APT_USAGE, f"{word.text} needs NAME=VALUE", index=word.position)
        elif value is None:
            value = "2" if setting == "quiet" and self.config.get("quiet", "0") != "0" else "1"
        elif not _takes(option, value):
            raise AptError(
                codes.APT_USAGE, f"{word.text} cannot take the value {value!r}", index=word.position
            )
        self.options.append((word, option.setting))
        self.config = self.config.with_settings([(setting, value)])

    def _refuse(self, word: Word) -> None:
        if self._is_strict:
            spellings = [f"--{no}{name}" for name in self._known if len(name) > 1 for no in ("", "no-")]
            message = f"{self._verb} has no option {word.text}{did_you_mean(word.text, spellings)}"
            raise AptError(codes.APT_USAGE, message, index=word.position)


def _takes(option: Option, text: str) -> bool:
    if option.setting == "quiet":
        return text.isdecimal()
    return option.takes_value or parse_bool(text) is not None
