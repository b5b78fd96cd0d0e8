"""Both sides on the same commands."""

import hashlib
import json
import platform
import shlex
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from imagegen.findings import Kind
from imagegen.machine.files import File
from imagegen.net.cache import Cache
from imagegen.net.network import Network
from tests.managers.python import model
from tests.managers.python.differential.real import SITE, Real
from tests.managers.python.differential.worlds import Command, World, built
from tests.rig.python_index import publish, release
from tests.rig.server import Server

COMMANDS_A_WORLD = 20


@dataclass
class Trial:
    name: str
    world: World
    command: Command
    real: dict
    packages: dict | None
    verdict: str
    said: str

    @property
    def result(self) -> str:
        if self.verdict == "unchecked":
            return "unchecked"
        if (self.real["packages"] is None) != (self.packages is None):
            return f"wrong {self.verdict}"
        if self.packages is None:
            return "both fail"
        return "same versions" if self.packages == self.real["packages"] else "other versions"


def modelled(command: Command, network: Network):
    tool, version = command.tool.split("-")
    files = {
        f"/v/{SITE}/{path}": text
        for each in command.installed
        for path, text in release(each).members.items()
    }
    files |= {f"/app/{name}": text for name, text in command.files.items()}
    files |= {"/v/pyvenv.cfg": "home = /usr/bin\n", "/v/bin/python": File("symlink", "/usr/bin/python3")}
    files |= {f"/t/{SITE}/{tool}-{version}.dist-info/METADATA": "", "/t/bin/uv": model.PROGRAM}
    architecture = {"x86_64": "amd64", "aarch64": "arm64"}[platform.machine()]
    machine = model.debian(
        platform.python_version(), glibc=platform.libc_ver()[1], architecture=architecture, files=files
    )
    program = "/t/bin/uv pip" if tool == "uv" else "/v/bin/python -m pip"
    variables = {**command.variables, "VIRTUAL_ENV": "/v", "PYTHONPATH": f"/t/{SITE}"}
    outcome = model.run(f"{program} install {shlex.join(command.words)}", machine, network, variables)
    findings = (*outcome.findings(Kind.ERROR), *outcome.findings(Kind.UNCHECKED))
    said = "\n".join(f"{each.message}\nfix: {each.fix}" for each in findings)
    return None if outcome.status else outcome.packages(f"/v/{SITE}"), outcome.verdict, said


def _at(command: Command, url: str) -> Command:
    text = json.dumps(asdict(command)).replace("$MAIN", f"{url}/main").replace("$EXTRA", f"{url}/extra")
    return replace(command, **json.loads(text))


def trials(
    seed: int, count: int, tools: Sequence[str], answers: Path | None = None, only: Sequence[str] = ()
) -> Iterator[Trial]:
    """`answers` is a folder that keeps what the real tools did."""
    with tempfile.TemporaryDirectory() as folder, Server() as server, Real(Path(folder)) as real:
        for number in range(-(-count // COMMANDS_A_WORLD)):
            world = World(f"{seed} {number}")
            commands = [world.command(tools[each % len(tools)]) for each in range(COMMANDS_A_WORLD)]
            if only and not any(name.startswith(f"{number}.") for name in only):
                continue
            server.files.clear()
            server.mend()
            publish(server, f"{number}/main", map(built, world.main), has_metadata=number % 2 == 0)
            publish(server, f"{number}/extra", map(built, world.extra))
            network = Network(cache=Cache(Path("/dev/null/cache")))
            for position, command in enumerate(commands[: count - number * COMMANDS_A_WORLD]):
                if only and f"{number}.{position}" not in only:
                    continue
                key = hashlib.sha256(
                    json.dumps([world.main, world.extra, asdict(command)]).encode()
                ).hexdigest()
                kept, served = (
                    answers and answers / f"{key[:24]}.json",
                    _at(command, f"{server.url}/{number}"),
                )
                answer = json.loads(kept.read_text()) if kept and kept.exists() else real.answer(served)
                if kept:
                    kept.write_text(json.dumps(answer))
                yield Trial(f"{number}.{position}", world, command, answer, *modelled(served, network))
