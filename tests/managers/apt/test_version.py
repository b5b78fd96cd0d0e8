import subprocess
from itertools import pairwise
from random import Random

import pytest

from imagegen.managers.apt.formats.relations import Relation
from imagegen.managers.apt.formats.version import compare_versions, version_key
from tests.rig.tools import require

PIECES = [
    "0",
    "00",
    "1",
    "2",
    "9",
    "10",
    "010",
    "99999999999999999999",
    ".",
    ".",
    "+",
    "~",
    "~~",
    "a",
    "Z",
    "rc",
]


def random_version(rng: Random) -> str:
    def part() -> str:
        return "".join(rng.choices(PIECES, k=rng.randint(0, 3)))

    revision = rng.choice(["", "", "-0", f"-{rng.choice(PIECES)}{part()}", f"-1-1{part()}"])
    return f"{rng.choice(['', '', '', '0:', '1:', '10:'])}{rng.choice('012')}{part()}{revision}"


@pytest.mark.real
def test_order_is_dpkgs():
    """The order is total, so agreeing on all neighbours is agreeing on all pairs."""
    rng = Random(1)
    versions = sorted({random_version(rng) for _ in range(700)}, key=version_key)
    claims = (f"'{a}' {'lt' if compare_versions(a, b) else 'eq'} '{b}'" for a, b in pairwise(versions))
    script = "".join(f"{require('dpkg')} --compare-versions {claim} || echo {claim}\n" for claim in claims)
    assert subprocess.run(["sh"], input=script, capture_output=True, text=True, check=True).stdout == ""


@pytest.mark.parametrize(
    ("operator", "accepted"),
    [("<<", "1~"), ("<=", "1~ 1 1-0"), ("=", "1 1-0"), (">=", "1 1-0 1+"), (">>", "1+"), ("", "1~ 1 1-0 1+")],
)
def test_a_relation_accepts(operator, accepted):
    relation = Relation("a", operator, "1")
    assert [v for v in ("1~", "1", "1-0", "1+") if relation.accepts(version_key(v))] == accepted.split()
