"""--offline, --mirror and --timeout, which reach a command as one `network` argument."""

import functools
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from imagegen.files import SETTINGS_FILE
from imagegen.net.mirrors import Mirrors, parse_mirror
from imagegen.net.network import DEFAULT_TIMEOUT, MAX_TIMEOUT, Network


def _seconds(context: click.Context, option: click.Parameter, value: float | None) -> float | None:
    if value is not None and not 0 < value <= MAX_TIMEOUT:
        raise click.BadParameter(f"it must be more than 0 and at most {MAX_TIMEOUT} seconds")
    return value


def _with_settings(network: Network) -> Network:
    if not Path(SETTINGS_FILE).is_file():
        return network
    from imagegen.inputs.repository import Repository

    return Repository().settings.applied_to(network)


def mirror_option(command: Callable[..., Any], settings: bool = True) -> Callable[..., Any]:
    """For a command that cannot work offline. `settings` adds those of the working folder's imagegen.yaml."""

    @click.option(
        "--mirror",
        "mirror_rules",
        multiple=True,
        metavar="FROM=TO",
        help="Read a repository's URL prefix or a registry's host from somewhere else.",
    )
    @click.option(
        "--timeout",
        type=float,
        callback=_seconds,
        envvar="IMAGEGEN_TIMEOUT",
        metavar="SECONDS",
        help=f"How long to wait for a silent server.  [default: {DEFAULT_TIMEOUT:.0f}]",
    )
    @functools.wraps(command)
    def with_network(
        mirror_rules: tuple[str, ...], timeout: float | None, offline: bool = False, **options: Any
    ) -> Any:
        with Network(offline, Mirrors(map(parse_mirror, mirror_rules)), timeout=timeout) as network:
            return command(network=_with_settings(network) if settings else network, **options)

    return with_network


def network_options(command: Callable[..., Any], settings: bool = True) -> Callable[..., Any]:
    help_text = "Open no connection: answer from the cache and the bundled table."
    return click.option("--offline", is_flag=True, help=help_text)(mirror_option(command, settings))


network_options_without_settings = functools.partial(network_options, settings=False)
"""For a command that may be pointed at another repository, and reads that one's."""
