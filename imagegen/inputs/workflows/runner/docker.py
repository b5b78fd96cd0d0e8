"""docker, and the programs that take its options: which builds a command line starts."""

import json
import posixpath
import re
from collections import defaultdict
from collections.abc import Collection, Sequence

from imagegen.inputs.workflows.runner.builder import Builder, Request
from imagegen.inputs.workflows.values import from_shell, is_all_unknown
from imagegen.machine.marked import from_marked
from imagegen.machine.values import PRESUMED, Status, unknown
from imagegen.machine.watched import Watched
from imagegen.shell.interface import Program, Shell
from imagegen.shell.signals import Unmodelled

_SWITCHES = re.compile(
    "[DqdaV]|abort-on-container-exit|all-platforms|amend|append|build|check|compatibility|compress|debug|detach"
    "|disable-content-trust|dry-run|force-recreate|force-rm|help|http-proxy|layers|load|no-build|no-cache"
    "|no-color|no-deps|no-hosts|omit-history|parallel|print|pull|pull-always|pull-never|push|quiet|quiet-pull"
    "|remove-orphans|renew-anon-volumes|rm|save|squash|squash-all|tls|tls-?verify|verbose|wait|with-dependencies"
)
_LONG = {"f": "file", "t": "tag"}


class _Line:
    """Options as pflag reads them. Any that is not known to be a switch takes a value."""

    def __init__(self, words: Sequence[str], stop_at: Collection[str] | None = None) -> None:
        self.options: dict[str, list[str]] = defaultdict(list)
        self.operands: list[str] = []
        rest = list(words)
        while rest:
            word = rest.pop(0)
            if not (option := re.fullmatch(r"--([^=]+)(=.*)?|-(\w)(.+)?", word, re.DOTALL)):
                self.operands.append(word)
                if stop_at is not None and word not in stop_at:
                    self.operands += rest
                    return
                continue
            name, value = option[1] or option[3], option[2] or option[4]
            if value is None and not _SWITCHES.fullmatch(name):
                value = "=" + rest.pop(0) if rest else ""
            self.options[_LONG.get(name, name)].append((value or "").removeprefix("="))

    def last(self, name: str) -> str:
        return ["", *self.options[name]][-1]


def _environment(shell: Shell) -> dict[str, str]:
    variables = shell.process.environment().unwatched()
    return Watched({name: from_shell(value) for name, value in variables.items()}, shell.process.read)


def _build(shell: Shell, line: _Line, program: str) -> None:
    if "check" in line.options or "help" in line.options or line.last("call") not in ("", "build"):
        return
    # Beside a context that is known, an unknown word can only be further options.
    contexts = [word for word in line.operands if not is_all_unknown(word)] or line.operands[-1:] or ["."]
    others = [word for word in line.operands if word not in contexts]
    env, dockerfile = _environment(shell), line.last("file")
    is_piped = "-" in (contexts[-1], dockerfile) or dockerfile.startswith("/dev/")
    arch = line.last("arch") and f"linux/{line.last('arch')}"
    request = Request(
        contexts[-1],
        dockerfile,
        [*line.options["build-arg"], *others],
        line.last("target"),
        ",".join(line.options["platform"]) or arch or env.get("DOCKER_DEFAULT_PLATFORM", ""),
        [*line.options["tag"], *line.options["manifest"]],
        line.options["build-context"],
        piped=from_shell(shell.read_file(dockerfile or "-")) if is_piped else None,
        uses_buildkit=program not in ("podman", "buildah") and env.get("DOCKER_BUILDKIT") != "0",
    )
    shell.service(Builder).build(request, shell.files, shell.process.directory, env)


def _bake(shell: Shell, line: _Line) -> None:
    builder, env = shell.service(Builder), _environment(shell)
    env |= dict(pair.partition("=")[::2] for pair in line.options["var"])
    asked = shell.files, shell.process.directory, line.options["file"], line.operands, env
    if "print" not in line.options and "list" not in line.options:
        builder.bake(*asked, line.options["set"])
    elif "list" not in line.options and not line.options["set"] and (targets := builder.bake_targets(*asked)):
        groups = {
            name: {"targets": list(targets)} for name in ("default", *line.operands) if name not in targets
        }
        shell.write(from_marked(json.dumps({"group": groups, "target": targets}, ensure_ascii=False)) + "\n")
    else:
        raise Unmodelled


def _compose(shell: Shell, words: Sequence[str]) -> None:
    shared = _Line(words, stop_at=())
    command, *rest = shared.operands or [""]
    line = _Line(rest, stop_at=() if command == "run" else None)
    if command == "build" or (command in ("up", "run") and "build" in line.options):
        options = shared.options | {"build-arg": line.options["build-arg"]}
        services = line.operands[: 1 if command == "run" else None]
        shell.service(Builder).compose(
            shell.files, shell.process.directory, options, services, _environment(shell)
        )


def _docker(shell: Shell, argv: Sequence[str]) -> Status:
    words = list(map(from_shell, argv[1:]))
    if posixpath.basename(argv[0]).endswith("-compose"):
        words.insert(0, "compose")
    groups = ["buildx", "image", "builder", *filter(is_all_unknown, words)]
    operands = _Line(words, stop_at=groups).operands
    while operands and operands[0] in groups:
        operands.pop(0)
    builder = shell.service(Builder)
    match operands:
        case ["build" | "b" | "bud" | "build-using-dockerfile", *rest]:
            _build(shell, _Line(rest), posixpath.basename(argv[0]))
        case ["bake" | "f", *rest]:
            _bake(shell, _Line(rest))
        case ["compose", *rest]:
            _compose(shell, rest)
        case ["tag", source, *names]:
            builder.rename([source], names)
        case ["commit" | "import" as command, *_, name]:
            builder.rename([unknown(f"the image that `docker {command}` makes")], [name])
        case ["imagetools", "create", *rest]:
            builder.rename((line := _Line(rest)).operands, line.options["tag"])
        case ["manifest", "create" | "add", *rest]:
            builder.rename((line := _Line(rest)).operands[1:], line.operands[:1])
        case _:
            raise Unmodelled
    return PRESUMED


PROGRAMS: dict[str, Program] = dict.fromkeys(
    ("docker", "podman", "buildah", "nerdctl", "depot", "docker-buildx", "docker-compose", "podman-compose"),
    _docker,
)
