"""`python -m tests.judge SEED COUNT` compares the check with real builds of generated Dockerfiles.

It needs the lab (see lab.py). Real builds are kept on disk, so a second run costs only the check.
"""

from collections import Counter

import click

from tests.judge.case import checked
from tests.judge.generator import generated
from tests.judge.lab import Lab, describe


def _summary(tally: Counter) -> str:
    total = tally.total()
    failures = sum(count for (real, _), count in tally.items() if real == "fail")
    caught = tally["fail", "fail"] + tally["fail", "refused"]
    undecided = tally["ok", "unknown"] + tally["fail", "unknown"]
    return (
        f"{total} Dockerfiles, of which {failures} fail to build\n"
        f"wrong fail: {tally['ok', 'fail'] + tally['ok', 'refused']}\n"
        f"caught:     {caught} ({caught / max(failures, 1):.1%})\n"
        f"wrong ok:   {tally['fail', 'ok']}\n"
        f"unknown:    {undecided} ({undecided / total:.1%})"
    )


@click.command()
@click.argument("seed", type=int)
@click.argument("count", type=click.IntRange(1))
@click.option("--first", default=0, help="The number of the first Dockerfile.")
@click.option("--build-only", is_flag=True, help="Record the real builds, and show nothing of them.")
@click.option("--show", is_flag=True, help="Print each Dockerfile that the check gets wrong.")
def main(seed: int, count: int, first: int, build_only: bool, show: bool) -> None:
    """Compare COUNT generated Dockerfiles with real builds. Needs `python -m tests.judge.lab serve`."""
    lab, tally = Lab.running(), Counter()
    for case in (generated(seed, number) for number in range(first, first + count)):
        real = lab.recorded(case)
        if build_only:
            continue
        cell = checked(case, lab.build_args)
        tally[real["verdict"], cell["verdict"]] += 1
        if cell["verdict"].replace("refused", "fail") != real["verdict"]:
            print(
                f"{case['name']} {' '.join(case['recipes'])}: real {real['verdict']}, check {cell['verdict']}"
            )
            said = f"    docker: {real['said'][-200:]}" if real["said"] else ""
            print((said + describe(cell)).strip("\n"), case["dockerfile"] * show, sep="\n" * show, flush=True)
    if tally:
        print(_summary(tally))


main()
