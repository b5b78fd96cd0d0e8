"""imagegen ci"""

from pathlib import Path

import click

from imagegen.cli.options.network import network_options
from imagegen.errors import CannotWorkError
from imagegen.generate.jobs import docker
from imagegen.generate.jobs.comments import answer_comment
from imagegen.generate.jobs.github import variable, write_matrices
from imagegen.generate.jobs.layout import build_kind
from imagegen.generate.jobs.plan import runnable_builds, runnable_tests
from imagegen.generate.jobs.propose import propose_lock
from imagegen.generate.jobs.records import Folder, Result, Status
from imagegen.generate.jobs.start import start_run
from imagegen.net.network import Network

_PATH = click.Path(path_type=Path)


@click.group("ci")
def command() -> None:
    """The steps of a generated workflow. Not for use by hand."""


def _folder() -> Folder:
    return Folder(Path(variable("RUNNER_TEMP"), "imagegen"))


def _require_passed(result: Result) -> None:
    if result.status is not Status.PASSED:
        raise CannotWorkError(result.cause)


@command.command()
@click.argument("matrix", type=_PATH)
@click.option(
    "--build-shards", type=int, required=True, multiple=True, help="How many build jobs a level has."
)
@click.option("--test-shards", type=int, required=True, help="How many test jobs the workflow has.")
@network_options
def plan(matrix: Path, build_shards: tuple[int, ...], test_shards: int, network: Network) -> None:
    """Check the chosen cells, and plan their builds."""
    start_run(matrix, _folder(), network, build_shards, test_shards)


@command.command("plan-level")
@click.argument("level", type=click.IntRange(1))
def plan_level(level: int) -> None:
    """Plan the builds of one level of a family."""
    write_matrices(build_kind(level), runnable_builds(_folder().require_run(), _folder(), level))


@command.command()
@click.argument("job")
def build(job: str) -> None:
    """Build one planned cell."""
    _require_passed(docker.run_build(_folder(), job))


@command.command("plan-tests")
def plan_tests() -> None:
    """Plan the tests of the images that were built."""
    write_matrices("test", runnable_tests(_folder().require_run(), _folder()))


@command.command()
@click.argument("job")
def test(job: str) -> None:
    """Run one planned test in its image."""
    _require_passed(docker.run_test(_folder(), job))


@command.command()
def publish() -> None:
    """Move the release tags to the images that were tested."""
    for line in docker.publish(_folder()):
        click.echo(line)


@command.command()
@click.argument("matrix", type=_PATH)
def comment(matrix: Path) -> None:
    """Act on the directives in a pull-request comment."""
    click.echo(answer_comment(matrix))


@command.command()
@click.argument("matrix", type=_PATH)
@click.argument("changes", type=_PATH)
def propose(matrix: Path, changes: Path) -> None:
    """Open a pull request with an upgraded lock."""
    click.echo(propose_lock(matrix, changes))
