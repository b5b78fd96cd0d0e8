"""Whole Dockerfiles from a seed. Nothing here knows whether one will build: only a real build says so."""

import hashlib
import random
from functools import cache
from pathlib import Path

import jinja2
import yaml

from tests.rig.whole_world import INSTALLER

SLIP_RATE = 0.09
_BASES = {
    "slim:1": set(),
    "slim-tools:1": {"curl", "wget", "ca-certificates", "gnupg"},
    "slim-py:1": {"python3", "python3-pip", "python3-venv"},
}
_PACKAGE_OF = {"gpg": "gnupg", "xz": "xz-utils", "pip": "python3-pip", "lsb_release": "lsb-release"}
_JINJA = jinja2.Environment(undefined=jinja2.StrictUndefined, comment_start_string="{##", trim_blocks=True)
_JINJA.globals["sha256_of_installer"] = hashlib.sha256(INSTALLER.encode()).hexdigest()


@cache
def _recipes() -> dict[str, dict[str, jinja2.Template]]:
    parts = yaml.safe_load(Path(__file__).with_name("recipes.yaml").read_text())
    return {
        part: {name: _JINJA.from_string(text) for name, text in recipes.items()}
        for part, recipes in parts.items()
    }


class _Draft:
    """Its public methods are what a recipe may call."""

    def __init__(self, seed: str) -> None:
        self._random = random.Random(seed)
        self._packages: set[str] = set()
        self._files: dict[str, str] = {}
        self._stages: list[str] = []
        self._used: list[str] = []

    def pick(self, *choices: str) -> str:
        return self._random.choice(choices)

    def slip(self, usual: str, *mistakes: str) -> str:
        return self.pick(*mistakes) if self._random.random() < SLIP_RATE else usual

    def use(self, program: str) -> str:
        """The author remembers to install it, as a rule."""
        if self._random.random() > SLIP_RATE / 2:
            self._packages.add(_PACKAGE_OF.get(program, program))
        return program

    def file(self, name: str, text: str) -> str:
        self._files[name] = text
        return name

    def stage(self, text: str) -> str:
        self._stages.append(text)
        return ""

    def get(self, path: str) -> str:
        program = self.use(self.pick("curl", "wget"))
        options = ("-fsSL", "-sSfL", "--fail -s") if program == "curl" else ("-qO-", "-q -O -", "-O-")
        return f"{program} {self.pick(*options)} $REPO/{path}"

    def save(self, path: str, target: str) -> str:
        if self.use(self.pick("curl", "wget")) == "wget":
            return self.pick(f"wget -q $REPO/{path} -O {target}", f"wget -nv -O {target} $REPO/{path}")
        forms = (
            f"-fsSL $REPO/{path} -o {target}",
            f"-fLo {target} $REPO/{path}",
            f"-fsS $REPO/{path} > {target}",
        )
        return f"curl {self.pick(*forms)}"

    def install(self, packages: str, prefix: str = "") -> str:
        options = self.pick("-y", "-y --no-install-recommends", "-yqq", "--yes")
        return f"{prefix}apt-get update && {prefix}apt-get install {options} {packages}"

    def _written(self, part: str, count: int) -> list[str]:
        names = self._random.sample(sorted(_recipes()[part]), count)
        self._used += names
        helpers = {name: getattr(self, name) for name in vars(_Draft) if not name.startswith("_")}
        return [_recipes()[part][name].render(helpers).strip() for name in names]

    def _base(self) -> str:
        return max(_BASES, key=lambda name: len(_BASES[name] & self._packages) + self._random.random())

    def _case(self) -> dict:
        chance = self._random.random
        steps = self._written("as root", self._random.choice((1, 2, 2, 3)))
        if chance() < 0.3:
            steps += self._written("new user", 1)
            steps += self._written("as root" if chance() < SLIP_RATE else "as the user", 1)
        steps += self._written("settings", self._random.choice((0, 1, 1)))
        base = self._base()
        if wanted := sorted(self._packages - _BASES[base]):
            install = f"apt-get install -y --no-install-recommends {' '.join(wanted)}"
            steps.insert(0, f"RUN apt-get update \\\n && {install} \\\n && rm -rf /var/lib/apt/lists/*")
        start = f"FROM ${{REGISTRY}}/{base}"
        stages = [f"{start} {stage}" for stage in self._stages]
        lines = ["ARG REGISTRY", *stages, start, "ARG REPO", "ENV DEBIAN_FRONTEND=noninteractive", *steps, ""]
        line_end = "\r\n" if chance() < 0.04 else "\n"
        text = "\n".join(lines).replace("\n", line_end)
        return {"dockerfile": text, "files": self._files, "recipes": self._used}


def generated(seed: int, number: int) -> dict:
    """In the form of cases/builds.yaml, less the verdict."""
    name = f"{seed}-{number}"
    return {"name": name, **_Draft(name)._case()}
