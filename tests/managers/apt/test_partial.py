"""A partial list can show a conflict, but never that something is absent."""

import pytest

from imagegen.managers.apt.cache.system import AptSystem
from imagegen.managers.apt.command.line import parse_command
from imagegen.managers.apt.command.simulate import simulate
from imagegen.managers.apt.diagnose.fixes import find_fixes
from imagegen.managers.apt.formats.config import Config
from imagegen.managers.apt.formats.index import PackageIndex
from imagegen.managers.apt.formats.lists import PackageList
from imagegen.managers.apt.formats.status import DpkgState
from tests.managers.apt.differential.scenario import index_of, status_of

KNOWN = [
    *("lib 1", "lib 2", "dev 1 ; Depends: lib (= 1), libc6 (>= 2.34)", "dev 2 ; Depends: lib (= 2)"),
    *("solo 1 ; Provides: virtual", "user 1 ; Depends: solo", "stray 1 ; Depends: unlisted"),
    *("core 1", "core 2", "tool 1 ; Depends: core (= 1)", "late 1", "plugin 1 ; Depends: late (= 1)"),
    "either 1 ; Depends: lib (= 2) | unlisted",
]
SYSTEM = AptSystem(
    "amd64",
    dpkg=DpkgState.parse(
        status_of(["lib 1 ; hold", "late 5 ; hold", "core 2", "kept 1 ; Depends: unlisted"]), partial=True
    ),
    lists=(
        PackageList(PackageIndex(b""), "distro", partial=True, present=frozenset({"git", "libc6"})),
        PackageList(PackageIndex(index_of(KNOWN)), "vendor", partial=True),
    ),
)


def command(words):
    return parse_command(["apt-get", *words.split()], Config())


@pytest.mark.parametrize(
    ("words", "verdict"),
    [
        *(
            ("git", "ok"),
            ("dev=1", "ok"),
            ("lib=1", "ok"),
            ("user=1 solo=1", "ok"),
            ("--no-upgrade lib", "ok"),
        ),
        *(("dev", "fail"), ("dev=2", "fail"), ("lib=2", "fail"), ("dev unlisted", "fail"), ("lib=", "fail")),
        *(("unlisted", "unknown"), ("git=1", "unknown"), ("lib=3", "unknown"), ("solo", "unknown")),
        *(("solo=1*", "unknown"), ("user=1", "unknown"), ("stray=1", "unknown"), ("either=1", "unknown")),
        *(("tool=1", "fail"), ("tool", "unknown"), ("plugin=1", "fail"), ("plugin", "unknown")),
        *(("core=1", "fail"), ("core=1*", "unknown"), ("--allow-change-held-packages dev lib=3", "unknown")),
        *(("virtual", "unknown"), ("so*", "unknown"), ("gi.", "unknown"), ("-t jammy git", "unknown")),
    ],
)
def test_verdicts(words, verdict):
    assert simulate(SYSTEM, command(f"install -y {words}")).verdict == verdict


def test_an_absent_version_is_unknown_with_the_versions_that_are_known():
    assert "known versions: 2, 1" in simulate(SYSTEM, command("install -y lib=3")).problems[0].message


@pytest.mark.parametrize("words", ["git", "git solo=1"])
def test_whether_apt_asks_turns_on_dependencies_that_are_not_known(words):
    assert simulate(SYSTEM, command(f"install {words}")).verdict == "unknown"


def test_a_fix_pins_all_that_it_brings_in():
    failing = command("install -y dev")
    assert "install dev=1" in [fix.text for fix in find_fixes(SYSTEM, failing, simulate(SYSTEM, failing))]
