"""A command that takes over another's first operands ends as it would have alone."""

from dataclasses import replace
from random import Random

import pytest

from imagegen.managers.apt.command.line import parse_command
from imagegen.managers.apt.command.operands import read_operands
from imagegen.managers.apt.formats.config import Config
from imagegen.managers.apt.solver.bringing import Bringer
from imagegen.managers.apt.solver.head_start import take_head_start
from imagegen.managers.apt.solver.requested import plan_of_wishes
from tests.managers.apt.differential import worlds
from tests.managers.apt.differential.scenario import scenario_of


def facts_of(plan):
    packages = plan.after
    return {**vars(plan), "after": (list(packages.nodes.items()), packages.members, packages.offered)}


def skipped(system, words):
    """How many operands got a head start, which must have left no trace."""
    command = parse_command(["apt-get", "install", *words], Config())
    system = replace(system, config=command.config)
    request = read_operands(system, command, {})
    alone, helped = plan_of_wishes(system, request), plan_of_wishes(system, request)
    keys = [target.key for target in request.targets if target.node and target.key in alone.operands]
    Bringer(alone).bring_operands(keys)
    count = take_head_start(helped, keys)
    Bringer(helped).bring_operands(keys[count:])
    assert facts_of(helped) == facts_of(alone), words
    return count


def head_starts_on(scenario, rng):
    systems = [scenario.system(version) for version in ("2.2.4", "2.6.1", "3.0.3")]
    names = sorted(systems[0].names())
    count = 0
    for _ in range(4):
        first = rng.sample(names, rng.randint(1, 3))
        for _ in range(16):
            flags = [flag for flag in ("--no-install-recommends", "--ignore-hold") if rng.random() < 0.2]
            words = [*flags, *first, *rng.sample(names, rng.randint(0, 2))]
            count += bool(skipped(rng.choice(systems), words))
    return count


@pytest.mark.parametrize("make", [worlds.tangled, worlds.nvidia_shaped])
def test_a_head_start_changes_no_plan(make):
    assert sum(head_starts_on(make(Random(seed)), Random(seed)) for seed in range(30)) > 100


@pytest.mark.parametrize(
    ("other", "expected"),
    [
        ("unrelated 1", 1),
        ("third 1", 0),
        ("provider 1 ; Provides: first", 0),
        ("rival 1", 0),
        ("wished 1", 0),
        ("twin 1 ; Provides: service", 0),
    ],
)
def test_no_head_start_beside_an_operand_that_it_may_turn_on(other, expected):
    index = [
        "app 1 ; Depends: first | second | third",
        "second 1",
        "first 1 ; Provides: service ; Conflicts: rival ; Recommends: wished",
        other,
    ]
    system = scenario_of(index).system()
    assert [skipped(system, ["app"]) for _ in range(3)] == [0, 0, 1]
    assert skipped(system, ["app", other.split()[0]]) == expected
