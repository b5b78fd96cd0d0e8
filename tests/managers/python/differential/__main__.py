"""python -m tests.managers.python.differential SEED COUNT"""

import shlex
from collections import Counter

import click

from tests.managers.python.differential.run import trials
from tests.rig.tools import TOOLS


@click.command()
@click.argument("seed", type=int)
@click.argument("count", type=int)
@click.argument("only", nargs=-1)
@click.option(
    "--tools",
    default="pip-23.0.1,uv-0.8.22,pip-25.2,uv-0.8.22",
    help="Wheels in .tools/wheels/, used in turn.",
)
def main(seed, count, only, tools):
    """Prints each command on which the two sides differ. ONLY names some to show with their indexes."""
    (answers := TOOLS / "python-answers").mkdir(exist_ok=True)
    tally = Counter()
    for trial in trials(seed, count, tools.split(","), answers, only):
        command, theirs, ours = trial.command, trial.real["packages"], trial.packages
        tally[command.tool, trial.result] += 1
        if not tally.total() % 200:
            click.echo(f"{tally.total()} done", err=True)
        if only or trial.result not in ("same versions", "both fail"):
            installed = [each.split("-py")[0].split("-cp")[0] for each in command.installed]
            click.echo(
                f"{trial.name} {trial.result}: {command.tool} {shlex.join(command.words)} "
                f"{command.files} {installed}"
            )
            click.echo(
                f"  real: {sorted(theirs.items()) if theirs is not None else trial.real['said'][-500:]}"
            )
            click.echo(f"  ours: {sorted(ours.items()) if ours is not None else ''} {trial.said}")
        if only:
            lines = [*trial.world.main, "extra:", *trial.world.extra]
            click.echo("\n".join(lines).replace("Requires-Dist: ", ""))
    for (tool, result), number in sorted(tally.items()):
        click.echo(f"{tool:12} {result:16} {number}")


main()
