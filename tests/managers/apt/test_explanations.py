"""What a failure says, and the fixes that come with it."""

from dataclasses import replace

import pytest

from imagegen.managers.apt.command.line import parse_command
from imagegen.managers.apt.command.simulate import simulate
from imagegen.managers.apt.diagnose.chains import pin_chain
from imagegen.managers.apt.diagnose.fixes import find_fixes
from imagegen.managers.apt.formats.config import Config
from tests.managers.apt.differential.scenario import Repository, Scenario, index_of, status_of


def cudnn(version: str, minor: int) -> list[str]:
    runtime, dev, static = (f"libcudnn9-{kind}cuda-12 (= {version})" for kind in ("", "dev-", "static-"))
    return [
        f"libcudnn9-cuda-12 {version} ; Provides: libcudnn9",
        f"libcudnn9-dev-cuda-12 {version} ; Depends: {runtime}",
        f"libcudnn9-static-cuda-12 {version} ; Depends: {dev}",
        f"cudnn9-cuda-12-{minor} {version} ; Depends: {runtime}, {dev}, {static}",
        f"cudnn9-cuda-12 {version} ; Depends: cudnn9-cuda-12-{minor} (>= {version[:-2]})",
    ]


def nccl(version: str) -> list[str]:
    return [f"libnccl2 {version}", f"libnccl-dev {version} ; Depends: libnccl2 (= {version})"]


OLD, HELD, NEW = "2.20.5-1+cuda12.4", "2.21.5-1+cuda12.4", "2.27.7-1+cuda13.0"
VENDOR = [
    *(
        *cudnn("9.1.0.70-1", 4),
        *cudnn("9.3.0.75-1", 6),
        "libcudnn9-cuda-13 9.12.0.46-1 ; Provides: libcudnn9",
    ),
    *(*nccl(OLD), *nccl(HELD), *nccl(NEW), "rocminfo 1.0", "rocm 6.2 ; Depends: rocminfo (= 1.0)"),
]
DISTRO = [
    *(
        "rocminfo 5.0",
        "gcc-12 12",
        "libgl1 1 ; Replaces: libgl1-mesa-glx",
        "jq 1 ; Depends: libjq1",
        "libjq1 1",
    ),
    *("python3-llfuse 1 ; Provides: python3.9-llfuse", "orphan 1 ; Depends: nowhere", "a 1 ; Depends: b"),
    *("b 1 ; Conflicts: jq", "foe 1 ; Conflicts: libnccl2"),
]
REPOSITORIES = (Repository(index_of(DISTRO)), Repository(index_of(VENDOR), "Vendor"))
PLAIN = Scenario(REPOSITORIES)
DEVEL = Scenario(
    REPOSITORIES,
    status_of([f"{cudnn('9.1.0.70-1', 4)[0]} ; hold", cudnn("9.1.0.70-1", 4)[1], f"libnccl2 {HELD} ; hold"]),
)
HEADERS = Scenario(REPOSITORIES, status_of(nccl(HELD)))


def diagnose(scenario, words, prefer=None, avoid=None):
    system, command = scenario.system(), parse_command(["apt-get", *words.split()], Config())
    outcome = simulate(system, command)
    return outcome, find_fixes(system, command, outcome, prefer, avoid=avoid)


def test_the_founding_failure():
    outcome, fixes = diagnose(DEVEL, "install -y --no-upgrade jq cudnn9-cuda-12")
    (problem,) = outcome.problems
    assert (problem.code, problem.index, problem.held) == ("held-package", 5, ("libcudnn9-cuda-12",))
    assert problem.lines == (
        "cudnn9-cuda-12 9.3.0.75-1",
        "  needs cudnn9-cuda-12-6, which needs libcudnn9-cuda-12 = 9.3.0.75-1",
        "  but libcudnn9-cuda-12 is held at 9.1.0.70-1",
    )
    assert [fix.text for fix in fixes] == [
        "install cudnn9-cuda-12=9.1.0.70-1 libcudnn9-static-cuda-12=9.1.0.70-1",
        "install cudnn9-cuda-12-4 libcudnn9-static-cuda-12=9.1.0.70-1",
    ]


FAILURES = [
    (
        PLAIN,
        "libnccl2=2.21.5-1+cuda12.1",
        "version-not-found",
        f"nearest: {HELD}",
        f"install libnccl2={HELD}",
    ),
    (PLAIN, "libgl1-mesa-glx", "package-not-found", "not in this release", "install libgl1"),
    (PLAIN, "gcc-14", "package-not-found", "no package is named gcc-14", "install gcc-12"),
    (PLAIN, "libncl2", "package-not-found", "no package is named", "install libnccl2"),
    (
        PLAIN,
        "libcudnn9",
        "virtual-package",
        "libcudnn9-cuda-12, libcudnn9-cuda-13",
        "install libcudnn9-cuda-12",
    ),
    (PLAIN, f"libnccl-dev={OLD}", "unpinned-dependency", NEW, f"install libnccl-dev={OLD} libnccl2={OLD}"),
    (PLAIN, f"libnccl-dev={OLD} libnccl2", "unpinned-dependency", NEW, f"libnccl-dev={OLD} libnccl2={OLD}"),
    (PLAIN, f"libnccl-dev={OLD} libnccl2={HELD}", "version-conflict", HELD, f"libnccl2={OLD}"),
    (PLAIN, "rocm", "repository-priority", "prefers rocminfo 5.0 from Ubuntu", "Pin: release o=Vendor"),
    (PLAIN, "gcc-14 libncl2", "package-not-found", "gcc-14", "install gcc-12 libnccl2"),
    (DEVEL, "libnccl2", "held-package", f"libnccl2 is held at {HELD}", f"install libnccl2={HELD}"),
    (DEVEL, "libnccl-dev", "held-package", f"held at {HELD}", f"install libnccl-dev={HELD}"),
    (DEVEL, "foe", "held-package", "foe 1 conflicts with libnccl2", "apt-mark unhold libnccl2"),
    (
        DEVEL,
        f"libnccl2={OLD}",
        "downgrade",
        "the hold would stop it next",
        "libnccl2` first, and add --allow-downgrades",
    ),
]


@pytest.mark.parametrize(
    ("scenario", "words", "code", "cause", "fix"), FAILURES, ids=[f[1] for f in FAILURES]
)
def test_a_failure_has_its_cause_and_fixes_that_real_apt_passes(real, scenario, words, code, cause, fix):
    outcome, fixes = diagnose(scenario, f"install -y {words}")
    assert (outcome.verdict, outcome.problems[0].code) == ("fail", code)
    assert cause in outcome.problems[0].message
    assert any(fix in each.text for each in fixes), fixes
    for each in fixes:
        status = scenario.system().dpkg.with_holds(each.unhold, held=False).to_status_text()
        pin = (
            each.pin
            and f"Package: *\nPin: {each.pin.kind} {each.pin.value}\nPin-Priority: {each.pin.priority}\n"
        )
        mended = replace(scenario, status=status, preferences=pin or "")
        assert real(mended).answer(list(each.argv)).verdict == "ok", each


@pytest.mark.parametrize(
    ("scenario", "words", "fixes"),
    [
        (DEVEL, "libnccl-dev", [(f"install libnccl-dev={HELD}", True)]),
        (
            DEVEL,
            "libnccl2",
            [(f"install libnccl2={HELD}", True), (f"drop libnccl2, as the image has libnccl2 {HELD}", False)],
        ),
        (PLAIN, "a jq", []),
        (PLAIN, "libnccl-dev=2.20.*", [("install 'libnccl-dev=2.20.*' 'libnccl2=2.20.*'", True)]),
        (DEVEL, "foe", [("run `apt-mark unhold libnccl2` first (which removes libnccl2)", False)]),
        (
            HEADERS,
            f"libnccl2={OLD}",
            [
                (f"install libnccl-dev={OLD} with --allow-downgrades", False),
                (f"install libnccl2={HELD}", False),
            ],
        ),
    ],
    ids=[
        "keeps-headers",
        "drops-what-is-there",
        "drops-nothing-else",
        "keeps-a-glob",
        "warns",
        "spares-headers",
    ],
)
def test_a_fix_keeps_what_was_asked_for_and_brings_in_no_other_cuda(scenario, words, fixes):
    found = diagnose(scenario, f"install -y {words}", avoid=lambda package: "cuda13" in package.version)[1]
    assert [(fix.text, fix.is_safe) for fix in found] == fixes


def test_a_downgrade_names_the_hold_behind_it():
    outcome, _ = diagnose(DEVEL, f"install -y libnccl2={OLD}")
    assert [problem.code for problem in outcome.problems] == ["downgrade", "held-package"]


def test_no_fix_is_offered_where_none_works():
    outcome, fixes = diagnose(PLAIN, "install -y orphan")
    assert outcome.problems[0].lines == ("orphan 1", "  needs nowhere", "  but no repository has it")
    assert fixes == []


def test_a_question_with_no_answer():
    outcome, fixes = diagnose(PLAIN, "install jq")
    assert (outcome.problems[0].code, [fix.text for fix in fixes]) == ("needs-yes", ["add -y"])
    assert "it would also install libjq1" in outcome.problems[0].message


def test_without_lists_the_cause_is_the_missing_update():
    assert diagnose(Scenario(()), "install -y jq")[0].problems[0].code == "no-package-lists"


def test_a_name_read_as_a_regex_passes_with_a_warning():
    outcome, _ = diagnose(PLAIN, "install -y python3.9")
    assert (outcome.verdict, outcome.warnings[0].code) == ("ok", "name-as-regex")
    assert "selects python3-llfuse" in outcome.warnings[0].message


def test_preferred_versions_are_tried_first():
    _, fixes = diagnose(PLAIN, "install -y libnccl2=2.27.0", lambda package: "cuda12.4" in package.version)
    assert fixes[0].text == f"install libnccl2={HELD}"


def test_a_chain_of_equal_versions_is_pinned_whole():
    names = ["libcudnn9-static-cuda-12", "libcudnn9-dev-cuda-12", "libcudnn9-cuda-12"]
    assert pin_chain(PLAIN.system(), names[0], "9.1.0.70-1") == dict.fromkeys(names, "9.1.0.70-1")
