"""Command lines and corners of the resolver, each put to real apt as well."""

import pytest

from imagegen.managers.apt.command.line import parse_command
from imagegen.managers.apt.command.simulate import simulate
from imagegen.managers.apt.errors import AptError
from imagegen.managers.apt.formats.config import Config
from imagegen.managers.apt.formats.package import Package
from tests.managers.apt.differential.scenario import Repository, Scenario, index_of, scenario_of, status_of
from tests.rig.packages import build_deb, fields_of, stanza

INDEX = [
    *("lone 1", "app 1 ; Depends: lib ; Recommends: extra ; Suggests: hint", "lib 1", "extra 1", "hint 1"),
    *("old 1", "old 2", "old 3", "held 1", "held 2", "rival 1 ; Conflicts: old", "here 1", "g++ 1"),
    *("p1 1 ; Provides: one, two", "p2 1 ; Provides: two, exact (= 1)", "ghost 1 ; Depends: only-named"),
]
INSTALLED = ["old 2", "held 1 ; hold", "here 1", "core 1 ; Essential: yes"]
SCENARIO = scenario_of(INDEX, INSTALLED)


def agree(real, scenario, command, stdin=None):
    argv = command.split()
    assert scenario.predict(argv, stdin) == real(scenario).answer(argv, stdin, always_run=True)


@pytest.mark.parametrize("stdin", [None, "y\n", "Y", "yes please\n", "\n", "n\n", "ok\n", " y\n"])
def test_answers_to_the_question(real, stdin):
    agree(real, SCENARIO, "apt-get install app", stdin)


@pytest.mark.parametrize(
    "words",
    [
        *(
            "lone",
            "here",
            "lone here",
            "lone lone",
            "old",
            "old=1",
            "old=1 --allow-downgrades",
            "held",
            "rival",
        ),
        *("held --allow-change-held-packages", "app lib extra", "app here --no-install-recommends", "one"),
        *(
            "app -y",
            "app --yes",
            "app --assume-yes",
            "app -qq",
            "app -q -q",
            "app -q=2",
            "app -q 2",
            "app -q",
        ),
        *(
            "app -yq",
            "app -qy",
            "app --quiet=2",
            "app -o APT::Get::Assume-Yes=true",
            "app -o quiet=2",
            "app -y no",
        ),
        *("app --force-yes", "app -y --assume-no", "app -qq --assume-no", "app --trivial-only", "app -d"),
        *("app -y --trivial-only", "lone --assume-no", "app -qq --no-yes", "here --reinstall", "old=1 -qq"),
    ],
)
def test_when_apt_asks_and_what_says_yes(real, words):
    agree(real, SCENARIO, f"apt-get install {words}")


@pytest.mark.parametrize(
    "command",
    [
        *(
            "apt-get upgrade",
            "apt-get dist-upgrade",
            "apt-get remove here",
            "apt-get remove lone",
            "apt install app",
        ),
        *("apt-get autoremove", "apt-get remove core", "apt-get remove -y --allow-remove-essential core"),
        *("apt-get remove -y held", "apt-get purge -y here lone+", "apt-get autoremove -y --no-remove"),
        *("apt-get -y full-upgrade", "apt upgrade -y", "apt-get isntall -y lone", "apt-get search lone"),
        *("apt install -y lon.", "apt install -y ^lon.$", "apt install -y lo*", "apt install -y lon?"),
        *("apt-get install -y --force-yes held old=1", "apt-get remove -y two", "apt-get remove -y here=7"),
    ],
)
def test_verbs(real, command):
    agree(real, SCENARIO, command)


@pytest.mark.parametrize(
    "words",
    [
        *(
            "p?",
            "p[12]=1",
            "p?=7",
            "tw*",
            "only-nam*",
            "only-named",
            "zz*",
            "lon.",
            "g++",
            "g+++",
            "lone+",
            "here-",
        ),
        *("exact=1", "one=1", "one/stable", "two/stable", "lone/stab*", "lone/nope", "lone:any", "lone:all"),
        *(
            "old=[13]",
            "old=/3/",
            "old=3 old=2",
            "old=2 old",
            "here- here",
            "./lone",
            "lone.deb",
            "-",
            "lone,lib",
        ),
        *(
            "-t nope lone",
            "-t stable lone",
            "--install-suggests app",
            "--no-install-recommend app",
            "--y lone",
        ),
        *(
            "-no-install-recommends app",
            "--NO-UPGRADE old",
            "--with-new-pkgs lone",
            "--update lone",
            "-- lone",
        ),
        *("--allow-insecure-repositories lone", "--list-columns lone"),
        *(
            "-oA=b lone",
            "-o A lone",
            "lone -t",
            "--yes=maybe lone",
            "--no-cache lone",
            "--only-upgrade lone old",
        ),
    ],
)
def test_operands_and_options(real, words):
    agree(real, SCENARIO, f"apt-get install -y {words}")


@pytest.mark.parametrize(
    ("words", "stdin"),
    [
        *(("-y lone", None), ("-y --allow-unauthenticated lone", None), ("-y --force-yes lone", None)),
        *(
            ("lone", None),
            ("lone", "y\n"),
            ("lone", "\n"),
            ("app", "y\n"),
            ("app", "y\ny\n"),
            ("-y lone", "y\n"),
        ),
    ],
)
def test_unauthenticated_packages(real, words, stdin):
    agree(real, Scenario((Repository(index_of(INDEX), trusted=False),)), f"apt-get install {words}", stdin)


@pytest.mark.parametrize(
    "words",
    ["install -y", "install -y -f", "install -y lone", "install -y lib", "install -fy lone", "upgrade -y"],
)
@pytest.mark.parametrize("needs", ["lib", "nowhere"])
def test_a_broken_system(real, words, needs):
    agree(real, scenario_of(INDEX, [f"half 1 ; Depends: {needs}"]), f"apt-get {words}")


CORNERS = {
    "an upgrade that ends a recommendation brings in its alternative": (
        ["lib 2", "user 1 ; Recommends: lib (= 1) | other", "other 1", "a 1 ; Depends: lib (>= 2)"],
        ["lib 1", "user 1 ; Recommends: lib (= 1) | other"],
        "a",
    ),
    "the provider that apt met last wins": (
        ["a 1 ; Depends: v", "c 1 ; Provides: v", "b 1 ; Provides: v"],
        [],
        "a",
    ),
    "a rival with a conflicting upgrade is overlooked": (
        [
            "new 1 ; Priority: extra ; Provides: v ; Conflicts: v",
            "a 1 ; Depends: new",
            "old 2 ; Provides: v ; Conflicts: v",
        ],
        [
            "old 1 ; Provides: v ; Conflicts: v",
            "user 1 ; Depends: old",
            "user2 1 ; Depends: old",
            "user3 1 ; Depends: old",
        ],
        "a",
    ),
    "siblings from one source move together": (
        ["a 2 ; Source: s", "b 2 ; Source: s ; Depends: c", "c 1", "d 3 ; Source: s"],
        ["b 1 ; Source: s", "d 1 ; Source: s"],
        "a",
    ),
    "an essential package is not removed for a dependency": (
        ["b 1", "user 1 ; Depends: a | b ; Essential: yes"],
        ["a 1", "user 1 ; Depends: a | b ; Essential: yes"],
        "a-",
    ),
}


@pytest.mark.parametrize(("index", "installed", "words"), CORNERS.values(), ids=CORNERS)
def test_corners_that_random_commands_found(real, index, installed, words):
    agree(real, scenario_of(index, installed), f"apt-get install -y {words}")


@pytest.mark.parametrize(
    "depends",
    [
        *("x (= 1) | ready", "x (= 1) | unready", "deep (= 1) | unready", "deep (= 1) | nowhere"),
        *("nowhere | deep (= 1)", "deep (= 1) | x (= 1)"),
    ],
)
def test_a_release_is_followed_into_alternatives(real, depends):
    stable = [f"a 1 ; Depends: {depends}", "x 1", "deep 1 ; Depends: unready"]
    stable += ["ready 1", "unready 1 ; Depends: ready"]
    updates = Repository(index_of(["x 2", "deep 2"]), suite="updates")
    agree(real, Scenario((Repository(index_of(stable)), updates)), "apt-get install -y a/stable")


def test_following_a_release_does_not_undo_an_upgrade_that_was_asked_for(real):
    stable = Repository(index_of(["a 1 ; Depends: nowhere | b (>= 1)", "b 1"]))
    updates = Repository(index_of(["b 2 ; Depends: nowhere"]), suite="updates")
    agree(real, Scenario((stable, updates), status_of(["b 1"])), "apt-get install -y a/stable b")


@pytest.mark.parametrize("name", "acdefgh")
def test_a_release_is_followed_into_dependencies(real, name):
    stable = ["b 1", "x 1 ; Depends: b (= 1)", "p 1 ; Provides: v (= 1)", "a 1 ; Depends: b (>= 1)"]
    stable += ["c 1 ; Depends: x (>= 1)", "d 1 ; Depends: x", "e 1 ; Depends: v (>= 1), b (= 1)"]
    stable += ["f 1 ; Depends: b (= 1), v (>= 1)", "g 1 ; Depends: d, b (= 1)"]
    stable += ["h 1 ; Depends: y (>= 1), b (= 1)", "y 1 ; Depends: p ; Recommends: d"]
    updates = Repository(index_of(["b 2", "x 2 ; Depends: b (= 2)"]), suite="updates")
    agree(real, Scenario((Repository(index_of(stable)), updates)), f"apt-get install -y {name}/stable")


@pytest.mark.parametrize(
    "line",
    [
        "mine 1 ; Depends: lib",
        "mine 1 ; Depends: nowhere",
        "old 1",
        "core 1 ; Essential: yes",
        "lone 0",
        "held 5",
    ],
)
def test_a_local_deb(real, line):
    system = real(SCENARIO)
    system.write("x.deb", build_deb(line))
    argv = ["apt-get", "install", "-y", "./x.deb"]
    debs = {"./x.deb": Package.parse(stanza(fields_of(line)))}
    outcome = simulate(SCENARIO.system(), parse_command(argv, Config()), local_debs=debs)
    expected = system.answer(argv)
    assert outcome.verdict == expected.verdict
    assert {change.key: change.package.version for change in outcome.installed} == expected.installs


def test_a_wrong_option_is_named_with_its_place_and_the_near_one():
    with pytest.raises(AptError, match="did you mean '--no-install-recommends'") as raised:
        parse_command(["apt-get", "install", "--no-install-recommend", "a"], Config())
    assert raised.value.index == 2


@pytest.mark.parametrize("flag", ["-s", "-d", "--print-uris"])
def test_a_run_that_installs_nothing_leaves_the_state_alone(flag):
    outcome = SCENARIO.outcome(["apt-get", "install", "-y", flag, "app"])
    assert (outcome.verdict, outcome.installed, outcome.dpkg) == ("ok", (), SCENARIO.system().dpkg)


def test_dependencies_are_marked_automatic_and_go_with_autoremove():
    dpkg = SCENARIO.outcome(["apt-get", "install", "-y", "app", "lib"]).dpkg
    assert dpkg.auto == {"extra"}
    later = Scenario(SCENARIO.repositories, dpkg.to_status_text(), tuple(dpkg.auto))
    assert later.predict(["apt-get", "purge", "-y", "--auto-remove", "app"]).removes == ["app", "extra"]


@pytest.mark.parametrize(
    ("apt", "words", "verdict"),
    [
        *(
            ("2.2.4", "p?=7", "fail"),
            ("2.6.1", "p?=7", "ok"),
            ("2.8.3", "p?=7", "unknown"),
            ("3.0.4", "p?=7", "fail"),
        ),
        *(("2.2.4", "exact=1", "fail"), ("3.0.4", "exact=1", "ok")),
        *(("3.0.4", "rival", "ok"), ("3.1.6", "rival", "unknown"), ("3.1.6", "app", "ok")),
        *(("2.6.1", "?installed", "unknown"), ("2.6.1", "--solver aspcud lone", "unknown")),
    ],
)
def test_generations_of_apt(apt, words, verdict):
    """The verdicts of 2.2, 2.6 and 3.0 are recorded from those programs."""
    assert SCENARIO.predict(["apt-get", "install", "-y", *words.split()], apt_version=apt).verdict == verdict


def test_a_package_that_no_upgrade_skips_becomes_manual_and_the_new_solver_keeps_it():
    scenario = scenario_of(["a 1 ; Conflicts: b"], ["b 1"], auto=("b",))
    argv = ["apt-get", "install", "-y", "--no-upgrade", "--solver", "3.0", "a"]
    assert [scenario.predict(argv + more, apt_version="3.0.4").verdict for more in ([], ["b"])] == [
        "ok",
        "fail",
    ]


def test_apt_3_falls_back_on_its_new_solver():
    index, installed, name = CORNERS["a rival with a conflicting upgrade is overlooked"]
    scenario = Scenario((Repository(index_of(index)),), status_of(installed))
    answers = [
        scenario.predict(["apt-get", "install", "-y", name], apt_version=apt) for apt in ("2.6.1", "3.0.4")
    ]
    assert [(answer.verdict, answer.removes) for answer in answers] == [
        ("fail", []),
        ("ok", ["old", "user", "user2", "user3"]),
    ]


def test_the_new_solver_keeps_an_installed_version_whatever_its_priority():
    """Recorded from apt 3.0.4."""
    scenario = scenario_of(
        ["lib 1 ; Priority: required"], ["lib 2 ; Priority: optional", "app 1 ; Depends: lib"]
    )
    argv = ["apt-get", "install", "--solver", "3.0", "-y", "--no-upgrade", "lib=1"]
    answer = scenario.predict(argv, apt_version="3.0.4")
    assert (answer.verdict, answer.installs) == ("ok", {})
