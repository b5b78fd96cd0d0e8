"""sources.list(5), in its one-line and deb822 forms."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from imagegen import codes
from imagegen.managers.apt.errors import AptError
from imagegen.managers.apt.formats.config import parse_bool
from imagegen.managers.apt.formats.deb822 import parse_fields, split_stanzas
from imagegen.managers.apt.formats.paths import LIST_PARTS, MAIN_LIST, parts_in

_ONE_LINE = re.compile(r"(\S+)\s*(?:\[([^\]]*)\](?!\S))?(.*)", re.DOTALL)
_WORD = re.compile(r'(?:"[^"]*"|\[[^\]\[]*\]|\S)+')
_DEB822_OPTIONS = {"architectures": "arch", "architectures-add": "arch+", "architectures-remove": "arch-"}
_DEB822_PLACE = ("types", "uris", "suites", "components", "enabled")
_SHARED_SWITCHES = ("trusted", "allow-insecure", "allow-weak", "allow-downgrade-to-insecure")
MAX_SOURCES = 1000


@dataclass(frozen=True)
class SourceEntry:
    """One repository and suite. Where it is written takes no part in equality."""

    uri: str
    """With no trailing slash."""
    suite: str
    components: tuple[str, ...] = ()
    architectures: tuple[str, ...] = ()
    """Empty: those that dpkg has."""
    trusted: bool | None = None
    signed_by: tuple[str, ...] = ()
    """Paths and fingerprints, or one armoured key."""
    options: tuple[tuple[str, str], ...] = ()
    """The others, by their one-line names, such as `allow-insecure` and `arch+`."""
    type: str = "deb"
    file: str = field(default="", compare=False)
    line: int = field(default=0, compare=False)

    @property
    def is_flat(self) -> bool:
        return self.suite.endswith("/")

    def option(self, name: str) -> str | None:
        return dict(self.options).get(name)

    def architectures_among(self, configured: tuple[str, ...]) -> tuple[str, ...]:
        """The architectures whose indexes apt fetches, given dpkg's."""
        wanted = (*(self.architectures or configured), *_items(self.option("arch+") or ""))
        unwanted = _items(self.option("arch-") or "")
        return tuple(name for name in dict.fromkeys(wanted) if name not in unwanted)


def parse_sources(files: Mapping[str, str]) -> tuple[SourceEntry, ...]:
    """The enabled `deb` and `deb-src` entries in these files, which are keyed by absolute path."""
    entries: list[SourceEntry] = []
    for path in (MAIN_LIST, *parts_in(files, LIST_PARTS, ("list", "sources"))):
        read = _deb822_entries if path.endswith(".sources") else _one_line_entries
        for entry in read(path, files.get(path, "")):
            entries.append(entry)
            if len(entries) > MAX_SOURCES:
                raise AptError(codes.TOO_MANY_SOURCES, f"more than {MAX_SOURCES} sources", path, entry.line)
    _refuse_conflicting_options(entries)
    return tuple(entries)


def _malformed(cause: str, path: str, line: int) -> AptError:
    return AptError(codes.SOURCE_MALFORMED, f"apt cannot read this source: {cause}", path, line)


def _one_line_entries(path: str, text: str) -> Iterator[SourceEntry]:
    for number, line in enumerate(text.split("\n"), 1):
        if not (match := _ONE_LINE.match(line.partition("#")[0].strip())):
            continue
        options = {}
        for option in (match[2] or "").split():
            name, _, value = option.replace('"', "").partition("=")
            if not name or not value:
                raise _malformed(f"the option {option!r} is not NAME=VALUE", path, number)
            options[name] = value
        uri, suite, *components = [word.replace('"', "") for word in _WORD.findall(match[3])] + ["", ""]
        yield _entry(match[1], uri, suite, list(filter(None, components)), options, path, number)


def _deb822_entries(path: str, text: str) -> Iterator[SourceEntry]:
    for number, stanza in split_stanzas(text):
        fields = parse_fields(stanza)
        if "types" not in fields:
            raise _malformed("a .sources file needs stanzas with a Types field", path, number)
        if parse_bool(fields.get("enabled", "")) is False:
            continue
        options = {_DEB822_OPTIONS.get(k, k): v for k, v in fields.items() if k not in _DEB822_PLACE}
        components = fields.get("components", "").split()
        for type_ in fields["types"].split():
            for uri in fields.get("uris", "").split() or [""]:
                for suite in fields.get("suites", "").split() or [""]:
                    yield _entry(type_, uri, suite, components, dict(options), path, number)


def _entry(
    type_: str, uri: str, suite: str, components: list[str], options: dict[str, str], path: str, line: int
) -> SourceEntry:
    if type_ not in ("deb", "deb-src"):
        raise _malformed(f"it starts with {type_[:40]!r}, not with deb or deb-src", path, line)
    if uri.startswith("["):
        raise _malformed("its options need one pair of brackets, with a space after it", path, line)
    if ":" not in uri:
        raise _malformed("it has no URI", path, line)
    if not suite:
        raise _malformed("it has no suite", path, line)
    if suite.endswith("/") and components:
        raise _malformed(f"the suite {suite!r} ends in a slash, so no component may follow", path, line)
    if not suite.endswith("/") and not components:
        raise _malformed(f"the suite {suite!r} needs a component after it", path, line)
    architectures = _items(options.pop("arch", ""))
    trusted = bool(parse_bool(options.pop("trusted"))) if "trusted" in options else None
    signed_by = _keys(options.pop("signed-by", ""), path, line)
    rest = tuple(sorted(options.items()))
    return SourceEntry(
        uri.rstrip("/"), suite, tuple(components), architectures, trusted, signed_by, rest, type_, path, line
    )


def _items(value: str) -> tuple[str, ...]:
    return tuple(value.replace(",", " ").split())


def _keys(value: str, path: str, line: int) -> tuple[str, ...]:
    if "-----BEGIN PGP" in value:
        lines = (text.strip() for text in value.split("\n"))
        return ("".join("\n" if text == "." else f"{text}\n" for text in lines),)
    for key in _items(value):
        if not re.fullmatch(r"/.*|[0-9A-Fa-f]{40}!?", key):
            raise _malformed(f"Signed-By {key!r} is neither an absolute path nor a fingerprint", path, line)
    return _items(value)


def _refuse_conflicting_options(entries: list[SourceEntry]) -> None:
    """Entries for one Release file must agree on how it is verified."""
    earlier: dict[tuple[str, str], SourceEntry] = {}
    for entry in entries:
        release = (entry.uri.partition(":")[2], entry.suite)
        first = earlier.setdefault(release, entry)
        ours, theirs = _verification(entry), _verification(first)
        for name, value in ours.items():
            if value != theirs[name] and (name != "signed-by" or first.signed_by):
                raise AptError(
                    codes.SOURCE_CONFLICT,
                    f"{entry.uri} {entry.suite} is listed twice with different {name.title()} values: "
                    f"{theirs[name] or 'none'} in {first.file}:{first.line}, and {value or 'none'} here",
                    entry.file,
                    entry.line,
                )
        earlier[release] = entry


def _verification(entry: SourceEntry) -> dict[str, str]:
    switches = {name: "yes" if parse_bool(entry.option(name) or "") else "" for name in _SHARED_SWITCHES}
    trusted = {None: "", True: "yes", False: "no"}[entry.trusted]
    return switches | {"trusted": trusted, "signed-by": ",".join(entry.signed_by)}
