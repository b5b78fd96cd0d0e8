"""Mangled input gives a result or an AptError, and never another exception."""

from contextlib import suppress
from random import Random

import pytest

from imagegen.managers.apt.command.line import parse_command
from imagegen.managers.apt.command.simulate import simulate
from imagegen.managers.apt.diagnose.fixes import find_fixes
from imagegen.managers.apt.errors import AptError
from imagegen.managers.apt.formats.config import Config, parse_config
from imagegen.managers.apt.formats.sources import parse_sources
from tests.managers.apt.differential import worlds
from tests.managers.apt.differential.commands import Commands
from tests.managers.apt.differential.scenario import Repository, Scenario, scenario_of

ROUNDS = 400
SPLINTERS = [
    *"\n\r\t :;,|()[]{}<>=*?+^$~/\\\"'#-.\0²é\udc80",
    "\n\n",
    "\n ",
    "::",
    ":any",
    "9" * 5000,
    "-o",
    "-t",
]


def mangled(text: str, rng: Random, cuts: int = 3) -> str:
    for _ in range(rng.randint(1, cuts)):
        at = rng.randint(0, len(text))
        text = (
            text[:at]
            + rng.choice([*SPLINTERS, "", text[at // 2 : at][:40]])
            + text[at + rng.choice([0, 0, 1, 5]) :]
        )
    return text


@pytest.mark.parametrize(
    ("parse", "path", "text"),
    [
        (parse_sources, "sources.list", "deb [arch=amd64 signed-by=/k.gpg] http://a.test/r s main # x\n" * 2),
        (parse_sources, "sources.list.d/a.sources", "Types: deb\nURIs: http://a\nSuites: /\nSigned-By: /k\n"),
        (parse_config, "apt.conf", 'A { B "1"; C { "x"; }; }; // c\n#clear A::B;\n/* d */ E::F "g";\n'),
    ],
)
def test_files(parse, path, text):
    rng, refused = Random(1), 0
    for _ in range(ROUNDS * 5):
        try:
            parse({f"/etc/apt/{path}": mangled(text, rng)})
        except AptError as error:
            refused += 1
            assert error.file == f"/etc/apt/{path}" and error.line >= 1
    assert 0 < refused < ROUNDS * 5


@pytest.mark.parametrize("make", [worlds.nvidia_shaped, worlds.tangled])
def test_indexes_statuses_pins_and_commands(make):
    rng, verdicts = Random(1), set()
    for _ in range(ROUNDS // 10):
        clean = make(rng)
        texts = (mangled(each.packages.decode(), rng, 30) for each in clean.repositories)
        scenario = Scenario(
            tuple(Repository(text.encode(errors="surrogateescape")) for text in texts),
            mangled(clean.status, rng) if rng.random() < 0.5 else clean.status,
            clean.auto,
            mangled(clean.preferences, rng) if clean.preferences else "",
            clean.foreign,
        )
        commands = Commands(clean, rng)
        for _ in range(10):
            program, *words = commands.next()[0]
            argv = [program, *(mangled(word, rng) if rng.random() < 0.15 else word for word in words)]
            with suppress(AptError):
                system, command = (
                    scenario.system(rng.choice(["2.2", "2.6", "3.1"])),
                    parse_command(argv, Config()),
                )
                outcome = simulate(system, command)
                find_fixes(system, command, outcome)
                verdicts.add(outcome.verdict)
    assert verdicts >= {"ok", "fail"}


def test_a_name_that_is_not_unicode_text():
    scenario = scenario_of(["a 1 ; Conflicts: b"], ["b 1", "c\udc80 1 ; Depends: b"])
    assert scenario.predict(["apt-get", "install", "-y", "a"]).removes == ["b", "c\udc80"]


def test_a_very_deep_chain_is_unknown():
    scenario = scenario_of([f"p{number} 1 ; Depends: p{number + 1}" for number in range(3000)] + ["p3000 1"])
    assert scenario.predict(["apt-get", "install", "-y", "p0"]).verdict == "unknown"


def test_a_regex_that_could_take_for_ever_is_not_tried():
    scenario = scenario_of([f"{'a' * 60} 1"])
    assert scenario.predict(["apt-get", "install", "-y", "(a+)+b"]).verdict == "unknown"
    pinned = scenario_of(
        [f"{'a' * 60} 1"], preferences="Package: /(a+)+b/\nPin: version 1\nPin-Priority: 1\n"
    )
    assert pinned.predict(["apt-get", "install", "-y", "a*"]).verdict == "unknown"


def test_too_many_sources_are_refused():
    words = " ".join(f"a:{number}" for number in range(5000))
    text = f"Types: deb\nURIs: {words}\nSuites: {words}\nComponents: c"
    with pytest.raises(AptError) as raised:
        parse_sources({"/etc/apt/sources.list.d/a.sources": text})
    assert raised.value.is_limit
