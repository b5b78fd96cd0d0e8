"""The `imagegen` command, and the one place where errors become exit codes."""

import gc
import importlib
import pkgutil
from functools import partial
from pathlib import Path
from typing import Any

import click

from imagegen import __version__
from imagegen.call_stack import with_room
from imagegen.errors import ExitCode, ImagegenError

_NOT_COMMANDS = {"main", "options"}


class Commands(click.Group):
    """Imports only the command that runs: start-up time counts in a commit hook."""

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        # A run makes millions of objects and few cycles, so frequent collections, and a last one, only cost.
        gc.set_threshold(500_000, 50, 100)
        try:
            return with_room(partial(super().__call__, *args, **kwargs))
        finally:
            gc.freeze()

    def list_commands(self, ctx: click.Context) -> list[str]:
        modules = pkgutil.iter_modules([str(Path(__file__).parent)])
        return sorted(module.name for module in modules if module.name not in _NOT_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = importlib.import_module(f"imagegen.cli.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except ImagegenError as error:
            click.echo(f"error: {error}", err=True)
            ctx.exit(error.exit_code)
        except BrokenPipeError:
            raise
        except OSError as error:
            place = f"{error.filename}: " if error.filename else ""
            click.echo(f"error: {place}{error.strerror or error}", err=True)
            ctx.exit(ExitCode.USAGE)
        except KeyboardInterrupt:
            click.echo("interrupted", err=True)
            ctx.exit(ExitCode.INTERRUPTED)


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="imagegen")
def main() -> None:
    """Tell which GPU container builds will fail, why, and what fixes them, before you push.

    Start with `imagegen check` in your repository. To have the Dockerfiles and the workflow
    written for you, start with `imagegen init`. A cell is one build, for one platform.

    Exit codes: 0 all ok, 1 something fails or is stale, 2 bad input or usage,
    3 nothing fails but something is unknown.
    """
