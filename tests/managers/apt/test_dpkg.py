"""`dpkg -i` and `dpkg -r`, beside real dpkg in a private root."""

import subprocess
from dataclasses import replace

import pytest

from imagegen.managers.apt.command.dpkg import install_debs, remove_packages
from imagegen.managers.apt.command.line import parse_command
from imagegen.managers.apt.command.simulate import simulate
from imagegen.managers.apt.formats.config import Config
from imagegen.managers.apt.formats.package import Package
from imagegen.managers.apt.formats.status import DpkgState
from tests.managers.apt.differential.scenario import scenario_of
from tests.rig.packages import build_deb, fields_of, stanza
from tests.rig.tools import require, search_path

INSTALLED = [
    *("lib 2", "user 1 ; Depends: lib (>= 2)", "held 1 ; hold", "core 1 ; Essential: yes"),
    *("picky 1 ; Conflicts: foe", "lone 1"),
]
SCENARIO = scenario_of(["extra 1"], INSTALLED)


def package(line):
    return Package.parse(stanza(fields_of(line)))


def summary(state):
    return {key: (each.version, state.status_of(key)) for key, each in state.installed.items()}


@pytest.fixture
def real_dpkg(tmp_path):
    admin = tmp_path / "var/lib/dpkg"
    for folder in ("info", "updates"):
        (admin / folder).mkdir(parents=True)
    (admin / "status").write_text(SCENARIO.status)
    for line in INSTALLED:
        (admin / f"info/{line.split()[0]}.list").touch()

    def run(*arguments):
        argv = [require("dpkg"), f"--root={tmp_path}", "--log=/dev/null", "--force-not-root", *arguments]
        result = subprocess.run(argv, capture_output=True, env={"PATH": f"{search_path()}:/sbin"})
        return "fail" if result.returncode else "ok", summary(DpkgState.parse((admin / "status").read_text()))

    return run


@pytest.mark.parametrize(
    "lines",
    [
        *(
            ["a 1 ; Depends: lib"],
            ["a 1 ; Depends: extra"],
            ["a 1 ; Depends: b", "b 1"],
            ["lib 1"],
            ["held 2"],
        ),
        *(
            ["a 1 ; Pre-Depends: extra"],
            ["a 1 ; Conflicts: lone"],
            ["a 1 ; Conflicts: lone ; Replaces: lone"],
        ),
        *(
            ["a 1 ; Breaks: lone"],
            ["foe 1"],
            ["a 1 ; Architecture: s390x"],
            ["a 1 ; Depends: b", "b 1 ; Depends: c"],
        ),
    ],
    ids=str,
)
@pytest.mark.real
def test_install(real_dpkg, tmp_path, lines):
    files = [tmp_path / f"{number}.deb" for number in range(len(lines))]
    for file, line in zip(files, lines, strict=True):
        file.write_bytes(build_deb(line))
    outcome = install_debs(SCENARIO.system(), [package(line) for line in lines])
    assert (outcome.verdict, summary(outcome.dpkg)) == real_dpkg("-i", *files)


@pytest.mark.parametrize("names", ["lone", "absent", "lib", "lib user", "core", "held", "lib lone"])
@pytest.mark.real
def test_remove(real_dpkg, names):
    outcome = remove_packages(SCENARIO.system(), names.split())
    verdict, state = real_dpkg("-r", *names.split())
    assert (outcome.verdict, outcome.dpkg.installed.keys()) == (verdict, state.keys())


def test_apt_mends_what_dpkg_left_unconfigured():
    system = SCENARIO.system()
    system = replace(system, dpkg=install_debs(system, [package("a 1 ; Depends: extra")]).dpkg)
    refused, mended = (
        simulate(system, parse_command(["apt-get", "install", flags], Config())) for flags in ("-y", "-fy")
    )
    assert refused.problems[0].code == "broken-packages"
    assert ([change.key for change in mended.installed], mended.dpkg.unconfigured) == (["extra"], frozenset())
