"""Real apt-get as the judge, in a private folder. It opens no socket and never runs dpkg."""

import re
import subprocess
import tarfile
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from tests.managers.apt.differential.scenario import Answer, Scenario
from tests.rig.tools import TOOLS, debian_tar, require

SUITES = {"2.2": "bullseye", "2.6": "bookworm", "3.0": "trixie"}
_INSTALL = re.compile(r"^Inst (\S+) (?:\[\S+\] )?\((\S+)", re.MULTILINE)
_REINSTALL = re.compile(r"^Inst (\S+) \[(\S+)\] \(\2 ", re.MULTILINE)
_REMOVE = re.compile(r"^(?:Remv|Purg) (\S+)", re.MULTILINE)
_PAST_THE_QUESTIONS = re.compile("Failed to fetch|Unable to fetch")


@dataclass(frozen=True)
class Apt:
    """One apt-get: this machine's, or the one in an unpacked Debian root."""

    launcher: tuple[str, ...]
    programs: Path
    options: tuple[str, ...] = ()

    @classmethod
    def named(cls, name: str, roots: Path = TOOLS) -> "Apt":
        """`host`, a key of SUITES, or `3.0-new` for the new solver."""
        if name == "host":
            return cls((), Path(require("apt-get")).parent)
        generation, _, new = name.partition("-")
        root = roots / SUITES[generation]
        if not root.exists():
            with tarfile.open(debian_tar(root.name)) as tar:
                tar.extractall(root, filter="tar")
        folders = [folder for parent in ("lib", "usr/lib") for folder in (root / parent).glob("*-linux-gnu")]
        loader = next(path for folder in folders for path in folder.glob("ld-linux*"))
        launcher = (str(loader), "--library-path", ":".join(map(str, folders)))
        return cls(launcher, root / "usr/bin", ("--solver", "3.0") if new else ())

    def argv(self, program: str = "apt-get") -> list[str]:
        return [*self.launcher, str(self.programs / program)]

    @cached_property
    def version(self) -> str:
        return subprocess.check_output([*self.argv(), "--version"], text=True).split()[1]


class RealSystem:
    def __init__(self, apt: Apt, scenario: Scenario, folder: Path) -> None:
        self._apt = apt
        self._scenario = scenario
        self.folder = folder
        for name in (
            "etc/apt/preferences.d",
            "etc/apt/apt.conf.d",
            "etc/apt/sources.list.d",
            "var/cache/apt/archives/partial",
            "var/log/apt",
        ):
            (folder / name).mkdir(parents=True, exist_ok=True)
        self.write("etc/apt/preferences", scenario.preferences)
        self.write("var/lib/dpkg/status", scenario.status)
        self._write_lists()
        architectures = "".join(f'"{name}"; ' for name in ("amd64", *scenario.foreign))
        self.write(
            "apt.conf",
            f'Dir "{folder}"; Dir::State::status "{folder}/var/lib/dpkg/status";\n'
            'Dir::Bin::dpkg "/bin/true";\n'
            f'APT::Architecture "amd64"; APT::Architectures {{ {architectures}}};\n'
            'APT::Sandbox::User "root"; Debug::NoLocking "1"; Debug::pkgDPkgPM "1";\n'
            'APT::Get::Always-Include-Phased-Updates "1"; Acquire::Retries "0";\n',
        )

    def write(self, name: str, content: str | bytes) -> None:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)

    def run(self, argv: list[str], stdin: str | None = None) -> subprocess.CompletedProcess[str]:
        self.write("var/lib/apt/extended_states", self._scenario.extended_states)
        return subprocess.run(
            [*self._apt.argv(argv[0]), *argv[1:]],
            env={"APT_CONFIG": str(self.folder / "apt.conf"), "LC_ALL": "C", "PATH": "/usr/bin:/bin"},
            cwd=self.folder,
            input=stdin or "",
            text=True,
            errors="replace",
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            timeout=120,
        )

    def answer(self, argv: list[str], stdin: str | None = None, always_run: bool = False) -> Answer:
        """`-s` gives the changes but asks nothing, so without -y a real run follows as far as fetching."""
        result = self.run([argv[0], "-s", *argv[1:]])
        if result.returncode:
            return Answer("fail", said=result.stdout[-1500:])
        if always_run or "-y" not in argv:
            asked = self.run(argv, stdin)
            if asked.returncode and not _PAST_THE_QUESTIONS.search(asked.stdout):
                return Answer("fail", said=asked.stdout[-1500:])
        installs = dict(_INSTALL.findall(result.stdout))
        # To get out of a loop of conflicts, apt may remove a package for a moment.
        removes = sorted(set(_REMOVE.findall(result.stdout)) - set(installs))
        reinstalls = dict(_REINSTALL.findall(result.stdout))
        return Answer("ok", {key: installs[key] for key in installs if key not in reinstalls}, removes)

    def _write_lists(self) -> None:
        """What `apt-get update` would leave. apt reads a host from these URIs, and refuses to fetch them."""
        sources = ""
        for repository in self._scenario.repositories:
            options = "trusted=yes" if repository.trusted else "allow-insecure=yes"
            sources += f"deb [{options} arch=amd64] {repository.list.uri} {repository.suite} main\n"
            stem = f"var/lib/apt/lists/{repository.host}_repo_dists_{repository.suite}"
            self.write(f"{stem}_main_binary-amd64_Packages", repository.packages)
            self.write(
                f"{stem}_Release",
                f"Origin: {repository.origin}\nLabel: {repository.origin}\nSuite: {repository.suite}\n"
                f"Codename: {repository.suite}\nDate: Sat, 01 Jan 2022 00:00:00 UTC\n"
                f"NotAutomatic: {'yes' if repository.not_automatic else 'no'}\n",
            )
        self.write("etc/apt/sources.list", sources)
        (self.folder / "var/lib/apt/lists/partial").mkdir(parents=True, exist_ok=True)
