"""A step on a small Debian with Python, without an image or a Dockerfile around it."""

from dataclasses import dataclass

from imagegen.check.managers import outside_of
from imagegen.check.sources import Sources
from imagegen.findings import Finding, Kind
from imagegen.machine.files import DIRECTORY, File
from imagegen.machine.filesystem import FileSystem
from imagegen.machine.frames import Edits
from imagegen.machine.machine import Machine, System
from imagegen.machine.values import Place, from_bytes, from_text, unknown
from imagegen.managers.apt.formats.status import DpkgState
from imagegen.managers.apt.state import AptState
from imagegen.managers.python.environments.sites import installed_in
from imagegen.managers.python.manager import new_packages
from imagegen.net.network import Network
from imagegen.shell.budget import Budget
from imagegen.shell.run.routes import explore
from imagegen.shell.state import Process

PROGRAM = File("file", unknown("a program"), mode=0o755)
TOOLS = ("sh", "bash", "git", "rm", "mkdir", "ln", "cat", "cp", "mv", "make", "cmake", "sed", "pip", "pip3")


def debian(python="3.11.2", pip="23.0.1", glibc="2.36", architecture="amd64", files=None, packages=None):
    minor = ".".join(python.split(".")[:2])
    versions = {
        **dict.fromkeys(("python3", f"python{minor}-minimal", f"python{minor}-venv"), python),
        **dict.fromkeys(("python3-pip", "python3-pip-whl"), pip),
        "libc6": glibc,
        "dash": "0.5.12",
        **(packages or {}),
    }
    status = "".join(
        f"Package: {name}\nStatus: install ok installed\nVersion: {version}\nArchitecture: {architecture}\n\n"
        for name, version in versions.items()
    )
    entries = {f"/usr/bin/{name}": PROGRAM for name in (*TOOLS, f"python{minor}")}
    entries |= {"/usr/bin/python3": File("symlink", f"python{minor}"), "/bin": File("symlink", "usr/bin")}
    entries |= dict.fromkeys(
        ("/app", "/etc", "/opt", "/root", "/tmp", "/usr/local/bin", "/usr/local/lib"), DIRECTORY
    )
    for path, content in (files or {}).items():
        text = from_bytes(content) if isinstance(content, bytes) else content
        is_text = isinstance(text, str)
        entries[path] = (
            File("file", text if isinstance(content, bytes) else from_text(text), Place(path[1:], 1))
            if is_text
            else text
        )
    machine = Machine(FileSystem.of(Edits(entries)), System(architecture, whole=True))
    return machine.with_state(AptState(DpkgState.parse(status)))


@dataclass
class Outcome:
    before: Machine
    machine: Machine
    status: int | None

    def findings(self, kind: Kind) -> list[Finding]:
        return [event.what for event in self.machine.trace.log if getattr(event.what, "kind", None) is kind]

    @property
    def verdict(self) -> str:
        return "fail" if self.status else "unchecked" if self.findings(Kind.UNCHECKED) else "ok"

    @property
    def error(self) -> Finding:
        (only,) = self.findings(Kind.ERROR)
        return only

    @property
    def new(self) -> dict[str, dict[str, str]]:
        return new_packages([self.machine], self.before)

    def packages(self, site: str) -> dict[str, str]:
        return {each.name: str(each.version) for each in installed_in(self.machine.files, site)}


def run(script, machine=None, network=None, variables=None, shell="sh", **process) -> Outcome:
    machine = machine or debian()
    values = {"PATH": "/usr/local/bin:/usr/bin", "HOME": "/root", **(variables or {})}
    network = network or Network(offline=True)
    outside = outside_of(Sources(network, deep=False), network)
    argv = [shell, "-ec", script]
    started = Process({**values}, set(values), "/app", **process)
    (ending,) = explore(
        machine, started, outside, Place("Dockerfile", 1), lambda model: model.launch(argv), Budget()
    )
    return Outcome(machine, ending.machine, ending.status)
