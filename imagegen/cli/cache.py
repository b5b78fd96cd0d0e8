"""`imagegen cache`: where the cache is, and pruning it."""

import click

from imagegen.net.cache import Cache
from imagegen.net.failures import in_units


@click.group("cache")
def command() -> None:
    """Find or prune the cache of indexes and image layers."""


@command.command()
def where() -> None:
    """Print the cache's folder, which IMAGEGEN_CACHE_DIR overrides."""
    click.echo(Cache().directory)


@command.command()
@click.option(
    "--days", type=click.FloatRange(min=0), default=30, show_default=True, help="Keep what was used since."
)
@click.option("--all", "everything", is_flag=True, help="Keep nothing.")
def prune(days: float, everything: bool) -> None:
    """Remove what has not been used lately."""
    cache = Cache()
    removed = cache.prune(0 if everything else days)
    kept = cache.usage()
    click.echo(
        f"removed {removed.entries} entries ({in_units(removed.size)}), "
        f"kept {kept.entries} ({in_units(kept.size)})"
    )
