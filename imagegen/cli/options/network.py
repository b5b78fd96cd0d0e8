"""--offline and --mirror, which reach a command as one `network` argument."""

import functools
from collections.abc import Callable
from typing import Any

import click

from imagegen.net.mirrors import Mirrors, parse_mirror
from imagegen.net.network import Network


def mirror_option(command: Callable[..., Any]) -> Callable[..., Any]:
    @click.option(
        "--mirror",
        "mirror_rules",
        multiple=True,
        metavar="FROM=TO",
        help="Read a repository's URL prefix or a registry's host from somewhere else.",
    )
    @functools.wraps(command)
    def with_network(mirror_rules: tuple[str, ...], offline: bool = False, **options: Any) -> Any:
        network = Network(offline, Mirrors(map(parse_mirror, mirror_rules)))
        with network.progress:
            return command(network=network, **options)

    return with_network


def network_options(command: Callable[..., Any]) -> Callable[..., Any]:
    help_text = "Open no connection: answer from the cache and the bundled table."
    return click.option("--offline", is_flag=True, help=help_text)(mirror_option(command))
