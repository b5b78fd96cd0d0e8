"""python -m tests.managers.apt.differential --help"""

import sys
from collections import Counter
from functools import cache
from pathlib import Path

import click

from tests.managers.apt.differential import archives, worlds
from tests.managers.apt.differential.real import SUITES, Apt
from tests.managers.apt.differential.run import RESULTS, Judge, table_row
from tests.rig.tools import TOOLS

# Each kind of system: its share of the commands, and how many of them one system gets.
KINDS = {
    "nvidia": (0.38, 25),
    "tangled": (0.25, 25),
    "ubuntu-slice": (0.17, 100),
    "debian-slice": (0.15, 100),
    "ubuntu": (0.04, 100),
    "debian": (0.01, 50),
}


@click.command()
@click.option("--seed", default="1", show_default=True)
@click.option("--commands", default=5000, show_default=True, help="How many for each apt.")
@click.option(
    "--apt", "apts", multiple=True, default=["host"], type=click.Choice(["host", *SUITES, "3.0-new"])
)
@click.option("--kind", "kinds", multiple=True, type=click.Choice(list(KINDS)), help="[default: all]")
@click.option("--ubuntu", type=Path, help="A folder with dists.tar.xz and dpkg-status.")
@click.option("--roots", type=Path, default=TOOLS, help="Where Debian roots are kept, by suite.")
@click.option("--answers", default=":memory:", help="A file that keeps real apt's answers between runs.")
def main(seed, commands, apts, kinds, ubuntu, roots, answers):
    """Compare the model with real apt-get. Differences go to stderr, and a wrong verdict exits 1."""
    focal, debian = cache(lambda: archives.ubuntu(ubuntu)), cache(archives.debian)
    host = Judge(Apt.named("host"), answers)
    makers = {
        "nvidia": worlds.nvidia_shaped,
        "tangled": worlds.tangled,
        "ubuntu-slice": lambda rng: focal().slice(host, rng),
        "debian-slice": lambda rng: debian().slice(host, rng),
        "ubuntu": lambda rng: focal().whole(host, rng),
        "debian": lambda rng: debian().whole(host, rng),
    }
    kinds = kinds or [kind for kind in KINDS if ubuntu or not kind.startswith("ubuntu")]
    shares = sum(KINDS[kind][0] for kind in kinds)
    click.echo(f"| apt, systems | commands | {' | '.join(RESULTS)} |\n{'| --- ' * (len(RESULTS) + 2)}|")
    total = Counter()
    for name in apts:
        judge = Judge(Apt.named(name, roots), answers)
        for kind in kinds:
            share, each = KINDS[kind]
            counts = Counter()
            for trial in judge.trials(
                makers[kind], f"{seed}/{name}/{kind}", round(commands * share / shares), each
            ):
                counts[trial.result] += 1
                if trial.result not in ("both fail", "same set"):
                    click.echo(trial, err=True)
            click.echo(table_row(f"{name}, {kind}", counts))
            total += counts
    click.echo(table_row("all", total))
    sys.exit(1 if total["wrong ok"] or total["wrong fail"] else 0)


main()
