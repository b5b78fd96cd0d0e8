"""Two generated indexes, and commands to run on them."""

import gzip
import platform
import random
import sys
from dataclasses import dataclass, field

from tests.rig.packages import build_tar
from tests.rig.python_index import Release, release

MACHINE = platform.machine()
HERE = f"cp3{sys.version_info.minor}"
FITTING = [
    "py3-none-any",
    "py2.py3-none-any",
    f"{HERE}-{HERE}-manylinux_2_17_{MACHINE}.manylinux2014_{MACHINE}",
    f"{HERE}-{HERE}-manylinux_2_28_{MACHINE}",
    f"{HERE}-{HERE}-linux_{MACHINE}",
    f"cp38-abi3-manylinux2014_{MACHINE}",
]
UNFIT = [
    f"cp39-cp39-manylinux2014_{MACHINE}",
    f"{HERE}-{HERE}-manylinux_2_59_{MACHINE}",
    f"{HERE}-{HERE}-musllinux_1_2_{MACHINE}",
    f"{HERE}-{HERE}-win_amd64",
    f"cp320-abi3-manylinux2014_{MACHINE}",
    "py2-none-any",
]
MARKERS = [
    'python_version < "3.9"',
    'python_version >= "3.9"',
    'sys_platform == "linux"',
    'sys_platform == "win32"',
    f'platform_machine == "{MACHINE}" and platform_system == "Linux"',
    'os_name == "nt" or python_full_version > "3.8.1"',
]
# It needs nothing from an index, and hands over the wheel that the sdist carries.
BACKEND = """\
import glob, shutil
def build_wheel(folder, *_, **__):
    (wheel,) = glob.glob("*.whl")
    shutil.copy(wheel, folder)
    return wheel
"""
PYPROJECT = '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n'


@dataclass
class Command:
    """`$MAIN` and `$EXTRA` stand for the indexes."""

    tool: str
    words: list[str]
    files: dict[str, str] = field(default_factory=dict)
    variables: dict[str, str] = field(default_factory=dict)
    installed: list[str] = field(default_factory=list)
    """Descriptions of wheels."""


def built(description: str) -> Release:
    found = release(description)
    if not found.filename.endswith(".tar.gz"):
        return found
    stem = found.filename.removesuffix(".tar.gz")
    wheel = release(description.replace(".tar.gz", "-py3-none-any.whl", 1))
    files = {
        "PKG-INFO": found.metadata,
        "pyproject.toml": PYPROJECT,
        "backend.py": BACKEND,
        wheel.filename: wheel.content,
    }
    found.content = gzip.compress(
        build_tar({f"/{stem}/{name}": text for name, text in files.items()}), mtime=0
    )
    return found


class World:
    def __init__(self, seed: str) -> None:
        self.random = random.Random(seed)
        names = [
            f"{self.random.choice('abcdefgh')}{self.random.choice(['', '_x'])}{n}"
            for n in range(self.random.randint(6, 14))
        ]
        self.versions = {name: self._versions() for name in names}
        self.main: list[str] = []
        self.extra: list[str] = []
        for position, name in enumerate(names):
            self._publish(name, names[position + 1 :], names[:position])

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def _versions(self) -> list[str]:
        usual = [f"{major}.{minor}" for major in (1, 2, 3) for minor in ("0", "1", "1.2", "5")]
        chosen = sorted(self.random.sample(usual, self.random.choice([1, 2, 3, 3, 4, 5, 6, 8])))
        tails = ["rc1", "b2", ".dev3", ".post1"]
        return [version + self.random.choice(tails) * self.chance(0.12) for version in chosen]

    def _publish(self, name: str, later: list[str], earlier: list[str]) -> None:
        pick = self.random.choice
        needs = self.random.sample(later, min(len(later), pick([0, 1, 1, 2, 2, 3])))
        needs += [pick(earlier)] if earlier and self.chance(0.06) else []
        optional = [pick(later)] if later and self.chance(0.3) else []
        is_on_main, is_on_extra = self.chance(0.96), self.chance(0.3)
        for version in self.versions[name]:
            fields = [
                f"Requires-Dist: {self.requirement(other, ' if ')}" for other in needs if self.chance(0.85)
            ]
            for other in optional:
                fields += [
                    "Provides-Extra: more",
                    f'Requires-Dist: {self.requirement(other)} if extra == "more"',
                ]
            fields += [f"Requires-Python: {pick(['>=3.8', '>=3.20', '<3.9', '>=3.7,<4'])}"] * self.chance(
                0.15
            )
            fields += ["yanked"] * self.chance(0.05)
            tags = [
                pick(UNFIT if self.chance(0.08) else FITTING),
                *[pick(FITTING + UNFIT)] * self.chance(0.2),
            ]
            endings = [".tar.gz"] if self.chance(0.015) else [f"-{tag}.whl" for tag in dict.fromkeys(tags)]
            if is_on_main:
                self.main += [" ; ".join([f"{name}-{version}{ending}", *fields]) for ending in endings]
            if is_on_extra and self.chance(0.6):
                local = "+cu124" * self.chance(0.6)
                self.extra.append(" ; ".join([f"{name}-{version}{local}-{tags[0]}.whl", *fields]))

    def specifier(self, name: str, bare: float) -> str:
        if self.chance(bare):
            return ""
        versions = self.versions[name]
        one, last = self.random.choice(versions), self.random.choice(versions[len(versions) // 2 :])
        low = self.random.choice(versions[: len(versions) // 2 + 1])
        major = int(one[0])
        forms = [f">={low}"] * 5 + [
            f"=={one}",
            f"=={last}",
            f"<={last}",
            f"<{major + 1}",
            f"!={one}",
            f"~={one}",
        ]
        return self.random.choice(
            [*forms, f"=={major}.*", f">={low},<{int(last[0]) + 1}", f">{low}", f"<{last}"]
        )

    def requirement(self, name: str, before_marker: str = "", bare: float = 0.35) -> str:
        spelled = self.random.choice([name, name, name.replace("_", "-"), name.upper()])
        marker = before_marker + self.random.choice(MARKERS) if before_marker and self.chance(0.1) else ""
        return f"{spelled}{'[more]' * self.chance(0.1)}{self.specifier(name, bare)}{marker}"

    def command(self, tool: str) -> Command:
        pick, names, is_uv = self.random.choice, list(self.versions), tool.startswith("uv")
        command = Command(tool, [], variables={"UV_DEFAULT_INDEX" if is_uv else "PIP_INDEX_URL": "$MAIN"})
        wanted = [
            self.requirement(name, " ; ", 0.55)
            for name in self.random.sample(names, pick([1, 1, 2, 2, 3, 4]))
        ]
        options = [["--extra-index-url", "$EXTRA"]] * self.chance(0.35) + [
            ["--index-url", "$EXTRA"]
        ] * self.chance(0.03)
        if self.chance(0.25):
            lines = [" ".join(each) for each in options if "--index-url" not in each]
            command.files["r.txt"] = "\n".join(["# wanted", *lines, *wanted[1:], ""])
            wanted, options = wanted[:1], [["-r", "r.txt"]]
        for option, probability in (("-c", 0.15), ("--override", 0.1 * is_uv)):
            if self.chance(probability):
                lines = [name + self.specifier(name, 0) for name in self.random.sample(names, pick([1, 2]))]
                command.files[f"{option.strip('-')}.txt"] = "\n".join(lines)
                options.append([option, f"{option.strip('-')}.txt"])
        if self.chance(0.4):
            wheels = {
                each.partition("-")[0]: each
                for each in self.random.sample(self.main, len(self.main))
                if self._fits(each)
            }
            command.installed = self.random.sample(
                sorted(wheels.values()), min(len(wheels), pick([1, 2, 4, 6]))
            )
            options += [["-U"]] * self.chance(0.35) + [["--force-reinstall"]] * self.chance(0.05)
            only = ["-P", pick(names)] if is_uv else ["-U", "--upgrade-strategy", "eager"]
            options += [only] * self.chance(0.08)
        rare = [["--pre"], ["--no-deps"], ["--only-binary", ":all:"], ["--no-binary", pick(names)]]
        if is_uv:
            rare += [["--resolution", pick(["lowest", "lowest-direct"])]]
            options += [
                ["--index-strategy", pick(["unsafe-best-match", "unsafe-first-match"])]
            ] * self.chance(0.15)
        else:
            rare += [["--prefer-binary"], ["--ignore-requires-python"]]
        options += [option for option in rare if self.chance(0.05)]
        command.words = [*wanted, *(word for option in options for word in option)]
        return command

    @staticmethod
    def _fits(description: str) -> bool:
        is_plain = "3.20" not in description and "<3.9" not in description
        return is_plain and any(f"-{tag}.whl" in description for tag in FITTING)
