"""apt.conf(5): settings from files and from the command line."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from imagegen import codes
from imagegen.managers.apt.errors import AptError
from imagegen.managers.apt.formats.paths import parts_in

_TOKEN = re.compile(
    r"""(?P<skip>\s+|//.*|/\*[\s\S]*?(?:\*/|\Z)|\#(?!clear|include).*)
    |(?P<mark>[;{}])
    |(?P<word>(?:"[^"\n]*"|(?!//|/\*)[^\s;{}"\#]|\#(?=clear|include))+)
    |(?P<stray>.)""",
    re.VERBOSE,
)
_TRUTH = dict.fromkeys(("1", "yes", "true", "with", "on", "enable"), True) | dict.fromkeys(
    ("0", "no", "false", "without", "off", "disable"), False
)


def parse_bool(text: str) -> bool | None:
    return _TRUTH.get(text.lower())


@dataclass(frozen=True)
class Config:
    """Settings in the order they were made. Keys have no letter case; one ending in `::` adds to a list."""

    settings: tuple[tuple[str, str], ...] = ()

    @cached_property
    def _values(self) -> dict[str, str]:
        return {key.lower(): value for key, value in self.settings}

    def get(self, key: str, default: str = "") -> str:
        return self._values.get(key.lower()) or default

    def flag(self, key: str, default: bool = False) -> bool:
        value = parse_bool(self.get(key))
        return default if value is None else value

    def values(self, key: str) -> list[str]:
        """The items of a list."""
        prefix = f"{key.lower()}::"
        return [value for name, value in self.settings if name.lower().startswith(prefix)]

    def with_settings(self, settings: Iterable[tuple[str, str]]) -> "Config":
        return Config((*self.settings, *settings))

    def for_program(self, program: str) -> "Config":
        """With the settings under `Binary::<program>` moved to the top."""
        prefix = f"binary::{program}::"
        return self.with_settings(
            (key[len(prefix) :], value) for key, value in self.settings if key.lower().startswith(prefix)
        )


def parse_config(files: Mapping[str, str]) -> Config:
    """The configuration that apt reads from these files, which are keyed by absolute path."""
    settings: list[tuple[str, str]] = []
    for path in (*parts_in(files, "/etc/apt/apt.conf.d", ("", "conf")), "/etc/apt/apt.conf"):
        for key, value in _statements(path, files.get(path, "")):
            if key == "#clear":
                cleared = f"{value.lower()}::"
                settings = [item for item in settings if not f"{item[0].lower()}::".startswith(cleared)]
            else:
                settings.append((key, value))
    return Config(tuple(settings))


def _statements(path: str, text: str) -> Iterator[tuple[str, str]]:
    def syntax_error(cause: str, position: int) -> AptError:
        line = text.count("\n", 0, position) + 1
        return AptError(codes.APT_CONFIG_MALFORMED, f"apt cannot read its configuration: {cause}", path, line)

    scopes: list[str] = []
    words: list[str] = []
    for token in _TOKEN.finditer(text):
        if token["stray"]:
            raise syntax_error("a quote is not closed", token.start())
        if token["word"]:
            words.append(token["word"])
        elif mark := token["mark"]:
            if len(words) > 2 and not all(word.startswith('"') for word in words[1:]):
                raise syntax_error("extra words after a value; is a `;` missing?", token.start())
            bare = [word.replace('"', "") for word in words]
            if len(bare) > 1:
                yield "::".join([*scopes, bare[0]]), " ".join(bare[1:])
            elif bare and mark != "{":
                yield "::".join([*scopes, ""]), bare[0]
            if mark == "{":
                if not bare:
                    raise syntax_error("a block has no name", token.start())
                scopes.append(bare[0])
            elif mark == "}":
                del scopes[-1:]
            words = []
    if words:
        raise syntax_error("the last setting does not end in `;`", len(text.rstrip()))
