"""What BuildKit refuses once variables are expanded, which happens only in a stage that is built.

Each rule was found by experiment with Docker 26.1. What later releases or Buildah accept is left alone.
"""

import csv
import re
from collections.abc import Callable, Iterator
from ipaddress import IPv4Address, ip_address

from imagegen.dockerfile.parse import Instruction
from imagegen.dockerfile.refusals import Refusal
from imagegen.errors import did_you_mean
from imagegen.machine.paths import normalised
from imagegen.machine.values import is_known, to_text

Expand = Callable[[str], str]

_MAX_PORT = 65535
_PROTOCOLS = ("", "tcp", "udp", "sctp")
_SIGNALS = {
    *("ABRT", "ALRM", "BUS", "CHLD", "CLD", "CONT", "FPE", "HUP", "ILL", "INT", "IO", "IOT", "KILL", "PIPE"),
    *("POLL", "PROF", "PWR", "QUIT", "SEGV", "STKFLT", "STOP", "SYS", "TERM", "TRAP", "TSTP", "TTIN", "TTOU"),
    *("URG", "USR1", "USR2", "VTALRM", "WINCH", "XCPU", "XFSZ", "RTMIN", "RTMAX"),
    *(f"RTMIN+{n}" for n in range(1, 16)),
    *(f"RTMAX-{n}" for n in range(1, 15)),
}
_DIGEST = re.compile(r"sha256:[0-9a-f]{64}|sha384:[0-9a-f]{96}|sha512:[0-9a-f]{128}")
_GIT = re.compile(r"^(git@|git://|ssh://)|\.git(#|\?|$)")
_TRUTH = r"1|0|t|f|T|F|true|false|True|False|TRUE|FALSE"
_OWNED = ("cache", "secret", "ssh")
_MOUNT_OPTIONS: dict[str, tuple[str, tuple[str, ...]]] = {
    **dict.fromkeys(("from", "source", "src", "target", "dst", "destination", "id", "env"), (".*", ())),
    **dict.fromkeys(("ro", "readonly", "rw", "readwrite"), (_TRUTH, ())),
    "type": ("(?i)bind|cache|secret|ssh|tmpfs", ()),
    "required": (_TRUTH, ("secret", "ssh")),
    "sharing": ("(?i)shared|private|locked", ("cache",)),
    "size": (r"(?i)[\d.]+ ?([kmgtp]i?)?b?", ("tmpfs",)),
    "mode": ("[0-7]+", _OWNED),
    "uid": (r"\d+", _OWNED),
    "gid": (r"\d+", _OWNED),
}
"""For each option, the values that it takes, and the types of mount that have it where not all do."""
_MOUNT_SWITCHES = ("ro", "readonly", "rw", "readwrite", "required")
_BUILDAH_OPTIONS = ("z", "u", "relabel", "bind-propagation", "nosuid", "nodev", "noexec", "tmpfs-size")


def is_git(source: str) -> bool:
    return bool(_GIT.search(source))


def is_url(source: str) -> bool:
    return source.startswith(("http://", "https://"))


def mount_options(flag: str, expand: Expand) -> dict[str, str]:
    """By lower-case name. One that stands without a value has `true`."""
    return {name: "true" if value is None else expand(value) for name, value in _fields(flag)}


def sources_named(step: Instruction) -> list[str]:
    """The stages and images that a COPY or a RUN reads from."""
    mounts = (value for flag in step.flag("mount") for name, value in _fields(flag) if name == "from")
    return list(filter(None, [*step.flag("from"), *mounts]))


def _fields(flag: str) -> Iterator[tuple[str, str | None]]:
    for field in next(csv.reader([flag]), ()):
        name, has_value, value = field.partition("=")
        yield name.lower(), value if has_value else None


def refusals_when_built(step: Instruction, expand: Expand, directory: str) -> Iterator[Refusal]:
    """`expand` raises for a word that Docker cannot expand, so every word that Docker expands meets it."""
    match step.keyword:
        case "EXPOSE":
            yield from _ports(step, expand)
        case "STOPSIGNAL":
            yield from _signal(expand(step.arguments[0]))
        case "VOLUME" if "" in [expand(word) for word in step.arguments]:
            yield Refusal("VOLUME is given an empty path")
        case "LABEL":
            for word in step.arguments:
                expand(word)
        case "RUN":
            if step.is_json and not step.arguments:
                yield Refusal("RUN is given an empty list")
            for flag in step.flag("mount"):
                yield from _mount(flag, expand, directory)
        case "COPY" | "ADD":
            yield from _copy(step, expand)


def _comment(step: Instruction) -> Refusal:
    return Refusal(
        f"`#` starts a comment only at the start of a line, so {step.keyword} reads it as an argument",
        "move the comment to a line of its own",
    )


def _ports(step: Instruction, expand: Expand) -> Iterator[Refusal]:
    for word in (part for argument in step.arguments for part in argument.split("\xc2\xa0")):
        if word.startswith("#"):
            yield _comment(step)
        value = expand(word)
        for port in filter(None, [value] if '"' in word else value.split()):
            if is_known(port) and not _is_port(port):
                fix = "separate ports with spaces" if "," in port else None
                yield Refusal(f"{to_text(port)!r} is no port such as 8888, 53/udp or 8000-8010", fix)


def _is_port(text: str) -> bool:
    """Docker also takes what `docker run -p` does, and drops the host's part."""
    address, published, own = ["", "", *text.rsplit(":", 2)][-3:]
    ports, protocol = [*own.split("/"), ""][:2]
    count, on_host = _port_count(ports), _port_count(published or ports)
    is_host_sound = on_host == count or (count == 1 and on_host > 1)
    return bool(count) and is_host_sound and _is_address(address) and protocol.lower() in _PROTOCOLS


def _is_address(text: str) -> bool:
    try:
        return not text or bool(ip_address(text[1:-1]) if text[0] == "[" else IPv4Address(text))
    except ValueError:
        return False


def _port_count(text: str) -> int:
    """0 for what is no port and no range."""
    if not (match := re.fullmatch(r"(\d{1,9})(?:-(\d{1,9}))?", text, re.ASCII)):
        return 0
    first, last = int(match[1]), int(match[2] or match[1])
    return last - first + 1 if first <= last <= _MAX_PORT else 0


def _signal(value: str) -> Iterator[Refusal]:
    is_number = re.fullmatch(r"[-+]?0*[1-9]\d*", value)
    if is_known(value) and not is_number and value.upper().removeprefix("SIG") not in _SIGNALS:
        hint = did_you_mean(value, (f"SIG{name}" for name in _SIGNALS))
        fix = "move the comment to a line of its own" if "#" in value else None
        yield Refusal(f"{to_text(value)!r} is not a signal{'' if fix else hint}", fix)


def _mount(flag: str, expand: Expand, directory: str) -> Iterator[Refusal]:
    options = mount_options(flag, expand)
    kind = options.get("type", "bind").lower()
    if not is_known(kind):
        return
    for name, written in _fields(flag):
        if name not in _BUILDAH_OPTIONS:
            yield from _mount_option(kind, name, written, options[name])
    target = options.get("target") or options.get("dst") or options.get("destination")
    source = options.get("source") or options.get("src")
    if kind in ("bind", "cache", "tmpfs") and normalised(directory, target or ".") == "/":
        yield Refusal("nothing can be mounted on /" if target else "the mount has no target")
    elif kind == "secret" and not (target or source or options.get("id") or options.get("env")):
        yield Refusal("a secret mount needs an id or a target")
    elif kind == "secret" and source and options.get("id"):
        yield Refusal("a secret mount takes an id or a source, and not both")


def _mount_option(kind: str, name: str, written: str | None, value: str) -> Iterator[Refusal]:
    if not name:
        yield Refusal("--mount has a comma with nothing after it", "leave no space after a comma")
    elif name not in _MOUNT_OPTIONS:
        yield Refusal(f"--mount has no option {to_text(name)!r}{did_you_mean(name, _MOUNT_OPTIONS)}")
    elif written is None and name not in _MOUNT_SWITCHES:
        yield Refusal(f"the mount option {name} needs a value")
    elif (kinds := _MOUNT_OPTIONS[name][1]) and kind not in kinds:
        yield Refusal(f"a {to_text(kind)} mount has no option {name}")
    elif is_known(value) and not re.fullmatch(_MOUNT_OPTIONS[name][0], value):
        empty = f": {to_text(written)} is empty here" if written and not value else ""
        hint = did_you_mean(value, ("shared", "private", "locked")) if name == "sharing" else ""
        yield Refusal(f"the mount option {name} cannot be {to_text(value)!r}{empty}{hint}")


def _copy(step: Instruction, expand: Expand) -> Iterator[Refusal]:
    if not step.is_json and any(word.count('"') % 2 for word in step.arguments):
        yield Refusal(
            f"{step.keyword} splits its arguments at every space, between quotes too",
            f'write it as a JSON list: {step.keyword} ["SOURCE", "DESTINATION"]',
        )
    if not step.is_json and step.arguments[0].startswith("[") and step.arguments[0].endswith(","):
        yield Refusal(f"{step.keyword}'s list is not JSON", "put each item in double quotes")
    sources = [expand(word) for word in step.arguments[:-1] if not word.startswith("<<")]
    if step.keyword == "COPY" and any(map(is_url, sources)):
        yield Refusal("COPY cannot download", "use ADD", ("COPY", "ADD"))
    checksum = expand("".join(step.flag("checksum")))
    if checksum and is_known(checksum, *sources) and not any(map(is_git, sources)):
        if not _DIGEST.fullmatch(checksum):
            yield Refusal(f"--checksum is sha256: and 64 lower-case hex digits, not {to_text(checksum)!r}")
        elif len(sources) != 1 or not is_url(sources[0]):
            yield Refusal("--checksum goes with one source, which is a URL")
