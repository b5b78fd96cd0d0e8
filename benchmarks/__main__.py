"""python -m benchmarks --help"""

import sys
from dataclasses import replace
from pathlib import Path

import click

from benchmarks.bench import COMMON_PACKAGES, Cost, mean, random_cells, serving, typical
from tests.managers.apt.differential import archives
from tests.rig.engine import running_engine

CELLS = 256
REPEATS = 3
APT_SAMPLE = 32
TURNS = 8


class Table:
    def __init__(self) -> None:
        self.targets: list[tuple[str, str, bool]] = []
        click.echo("| Run | Wall | CPU | Peak memory |\n| --- | --- | --- | --- |")

    def row(self, label: str, cost: Cost) -> Cost:
        click.echo(f"| {label} | {cost.wall:.2f} s | {cost.cpu:.2f} s | {cost.megabytes:.0f} MB |")
        return cost

    def target(self, label: str, measured: str, holds: bool) -> None:
        self.targets.append((label, measured, holds))

    def scaling(self, label: str, small: Cost, large: Cost) -> None:
        time, memory = large.cpu / small.cpu, large.megabytes / small.megabytes
        measured = f"{time:.1f} and {memory:.1f} times"
        self.target(f"{label}: at most 10 times the time and memory", measured, max(time, memory) <= 10)


def size_of(archive: archives.Archive) -> int:
    return sum(len(repository.list.index) for repository in archive.repositories)


def beside_apt(table: Table, archive: archives.Archive, with_docker: bool) -> None:
    cells = random_cells(archive, CELLS * 10)
    with serving(archive) as bench:
        colds = [bench.imagegen(cells[:CELLS], cold=True) for _ in range(REPEATS - 1)]
        bench.server.requests.clear()
        cold = table.row(
            f"{CELLS} cells, cold cache", typical([*colds, bench.imagegen(cells[:CELLS], cold=True)])
        )
        fetches = len(bench.server.asked_for("Packages$")) / len(archive.repositories)
        apts, warms, sent = [], [], 0
        # In turns, because the speed of a shared machine drifts.
        for turn in range(TURNS):
            apts += bench.host_apt(cells[turn:APT_SAMPLE:TURNS])
            bench.server.bytes_sent = 0
            warms.append(bench.imagegen(cells[:CELLS]))
            sent += bench.server.bytes_sent
        apt = table.row(f"`apt-get -s`, one cell, {size_of(archive):,} stanzas", mean(apts))
        warm = table.row(f"{CELLS} cells, warm", mean(warms))
        one = table.row("one cell, warm", typical([bench.imagegen([cell]) for cell in cells[:9]]))
        many = table.row(f"{len(cells):,} cells, warm", bench.imagegen(cells))
        speedup = CELLS * apt.cpu / warm.cpu
        measured = f"{speedup:.0f} times"
        table.target(f"{CELLS} warm cells: at least 50 times as fast as apt-get", measured, speedup >= 50)
        ratio = one.cpu / apt.cpu
        table.target("one warm cell: at most twice apt-get's time", f"{ratio:.1f} times", ratio <= 2)
        measured = f"{fetches:g} fetch; {sent} bytes"
        table.target(
            "an index is fetched once; warm runs only revalidate", measured, (fetches, sent) == (1, 0)
        )
        table.scaling("10 times the cells", warm, many)
        packages = [cell[0] for cell in cells]
        short, long = (table.row(f"{n} steps, warm", bench.long_dockerfile(packages, n)) for n in (50, 500))
        table.scaling("10 times the steps", short, long)
        if with_docker:
            with running_engine() as engine:
                container = typical(bench.containers(engine, cells[:5]))
            click.echo(f"| one dry run in a container | {container.wall:.2f} s | | |")
            ratio = cold.wall / container.wall
            table.target(f"{CELLS} cold cells: under 5 container dry runs", f"{ratio:.1f} runs", ratio < 5)


def large_index(table: Table, archive: archives.Archive) -> None:
    cells = random_cells(archive, CELLS)
    with serving(archive) as bench:
        label = f"{CELLS} cells, {size_of(archive):,} stanzas"
        cold = table.row(f"{label}, cold cache", bench.imagegen(cells, cold=True))
        warm = table.row(f"{label}, warm", bench.imagegen(cells))
        misspelt = [[*others, name[:4] + name[5:]] for *others, name in cells]
        bench.imagegen(misspelt[:1])
        failing = table.row(f"{label}, warm, each with a misspelt package", bench.imagegen(misspelt))
    ratio = failing.cpu / warm.cpu
    table.target("failing cells: at most twice the time of passing ones", f"{ratio:.1f} times", ratio <= 2)
    peak = max(cold.megabytes, warm.megabytes, failing.megabytes)
    table.target(f"{label}: under 300 MB", f"{peak:.0f} MB", peak < 300)


def growing_index(table: Table, archive: archives.Archive) -> None:
    """The same cells on what they need of the archive, and on that beside nine renamed copies of it."""
    cells = random_cells(archive, CELLS)
    small = archive.around([*COMMON_PACKAGES, *(name for cell in cells for name in cell)])
    padded = tuple(replace(r, packages=_with_copies(r.packages, 9)) for r in small.repositories)
    costs = []
    for each in (small, replace(small, repositories=padded)):
        with serving(each) as bench:
            bench.imagegen(cells[:1])
            costs.append(table.row(f"{CELLS} cells, {size_of(each):,} stanzas, warm", bench.imagegen(cells)))
    table.scaling("10 times the index", *costs)


def _with_copies(packages: bytes, count: int) -> bytes:
    text = b"\n" + packages.replace(b"\nProvides: ", b"\nEnhances: ")
    copies = (text.replace(b"\nPackage: ", b"\nPackage: copy%d-" % number) for number in range(count))
    return b"".join([packages, *copies])


@click.command()
@click.option("--ubuntu", type=Path, help="A folder with dists.tar.xz and dpkg-status [default: Debian's].")
@click.option("--docker/--no-docker", default=True, help="Time container dry runs too, which needs root.")
def main(ubuntu: Path | None, docker: bool) -> None:
    """Time whole processes against loopback servers. Exits 1 if a target, in CPU time, is missed."""
    debian = archives.debian()
    archive = archives.ubuntu(ubuntu) if ubuntu else debian
    table = Table()
    beside_apt(table, archive, docker)
    large_index(table, debian)
    growing_index(table, archive)
    click.echo("\n| Target | Measured | Holds |\n| --- | --- | --- |")
    for label, measured, holds in table.targets:
        click.echo(f"| {label} | {measured} | {'yes' if holds else 'NO'} |")
    sys.exit(0 if all(holds for _, _, holds in table.targets) else 1)


main()
