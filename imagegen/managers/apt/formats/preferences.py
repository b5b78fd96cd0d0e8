"""apt_preferences(5): pins, and what each of them matches."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from imagegen import codes
from imagegen.managers.apt.errors import AptError
from imagegen.managers.apt.formats.deb822 import parse_fields, split_stanzas
from imagegen.managers.apt.formats.lists import PackageList
from imagegen.managers.apt.formats.package import Package
from imagegen.managers.apt.formats.paths import parts_in
from imagegen.managers.apt.formats.patterns import expression_matches, version_matches

_PRIORITY = re.compile(r"[+-]?0*[0-9]{1,6}")
_PLAIN_NAME = re.compile(r"[^/*?\[]*")
NEVER = -32768


@dataclass(frozen=True)
class Pin:
    packages: tuple[str, ...]
    """Empty for `Package: *`, which sets the priority of whole lists."""
    kind: str
    """version, release or origin."""
    value: str
    priority: int
    file: str = field(default="", compare=False)
    line: int = field(default=0, compare=False)

    def names(self, package: Package, native_architecture: str) -> bool:
        for pattern in self.packages:
            name = package.source if pattern.startswith("src:") else package.name
            wanted, _, architecture = pattern.removeprefix("src:").partition(":")
            own = native_architecture if package.architecture == "all" else package.architecture
            is_named = wanted == name if _PLAIN_NAME.fullmatch(wanted) else expression_matches(wanted, name)
            if is_named and (architecture or native_architecture) in ("any", own):
                return True
        return False

    def covers_version(self, version: str, lists: tuple[PackageList, ...]) -> bool:
        if self.kind == "version":
            return version_matches(self.value, version)
        return any(map(self.covers_list, lists))

    def covers_list(self, source: PackageList) -> bool:
        if self.kind == "origin":
            return source.suite != "now" and expression_matches(self.value.strip('"'), source.host)
        return self.kind == "release" and release_matches(self.value, source)


def release_matches(value: str, source: PackageList) -> bool:
    """Whether a list is the release that `Pin: release VALUE` or `-t VALUE` means."""
    if value == "*":
        return True
    if "=" not in value:
        if value[:1].isdigit():
            return bool(source.version) and version_matches(value, source.version)
        return any(name and expression_matches(value, name) for name in (source.suite, source.codename))
    facts = {
        "v": source.version,
        "o": source.origin,
        "a": source.suite,
        "n": source.codename,
        "l": source.label,
        "c": source.component,
        "b": source.architecture,
    }
    terms = (term.strip().partition("=") for term in value.split(","))
    wanted = {key.lower(): pattern for key, _, pattern in terms if key.lower() in facts and pattern}
    return bool(wanted) and all(facts[key] and expression_matches(wanted[key], facts[key]) for key in wanted)


def parse_preferences(files: Mapping[str, str]) -> tuple[Pin, ...]:
    """The pins that apt reads from these files, which are keyed by absolute path."""
    paths = ("/etc/apt/preferences", *parts_in(files, "/etc/apt/preferences.d", ("", "pref")))
    pins = (_pin(stanza, path, line) for path in paths for line, stanza in split_stanzas(files.get(path, "")))
    return tuple(filter(None, pins))


def _pin(stanza: str, path: str, line: int) -> Pin | None:
    def malformed(cause: str) -> AptError:
        return AptError(codes.PREFERENCES_MALFORMED, f"apt cannot read this pin: {cause}", path, line)

    fields = parse_fields(stanza)
    if not fields.get("package"):
        raise malformed("it has no Package line")
    packages = () if fields["package"] == "*" else tuple(fields["package"].split())
    kind, value = [*fields.get("pin", "").split(None, 1), "", ""][:2]
    kind = kind.lower()
    if kind not in ("release", "origin") and not (kind == "version" and packages):
        return None
    for pattern in (*packages, *re.split("[,=]", value)):
        try:
            expression_matches(pattern.strip().removeprefix("src:"), "")
        except AptError as error:
            raise AptError(error.code, error.message, path, line) from error
    written = fields.get("pin-priority", "")
    if written == "never" and not packages:
        return Pin(packages, kind, value, NEVER, path, line)
    number = _PRIORITY.match(written)
    priority = (
        int(number[0].lstrip("+-").lstrip("0") or 0) * (-1 if written[0] == "-" else 1) if number else 0
    )
    if not priority or not NEVER <= priority < -NEVER:
        raise malformed("Pin-Priority must be a number from -32768 to 32767, and not 0")
    return Pin(packages, kind, value, priority, path, line)
