"""imagegen explain"""

from typing import BinaryIO

import click

from imagegen.check.model import EXIT_CODES
from imagegen.cli.options.network import network_options
from imagegen.errors import InputError
from imagegen.explain.diagnose import explain_log
from imagegen.explain.log import MAX_LOG_BYTES
from imagegen.net.network import Network
from imagegen.report.write import FORMATS, write_report


@click.command("explain")
@click.argument("log", type=click.File("rb"))
@click.option("--base", metavar="IMAGE", help="The base image, where the log does not name it.")
@click.option("--platform", metavar="OS/ARCH", help="The platform, where the log does not name it.")
@click.option("--build-arg", "build_args", multiple=True, metavar="K=V", help="A value that the log lacks.")
@network_options
@click.option("--format", "report_format", type=click.Choice(FORMATS), default="text", show_default=True)
def command(
    log: BinaryIO,
    base: str | None,
    platform: str | None,
    build_args: tuple[str, ...],
    network: Network,
    report_format: str,
) -> None:
    """Name the cause of a failed build from its buildx or GitHub Actions LOG (- for stdin)."""
    name, data = getattr(log, "name", "<stdin>"), log.read(MAX_LOG_BYTES + 1)
    if len(data) > MAX_LOG_BYTES:
        raise InputError(f"is larger than the limit of {MAX_LOG_BYTES // 2**20} MiB; pass its end", name)
    values = dict(argument.partition("=")[::2] for argument in build_args)
    text = data.decode("utf-8-sig", errors="replace")
    result = explain_log(text, network, name=name, base=base, platform=platform, build_args=values)
    if result is None:
        expected = 'process "…" did not complete successfully'
        raise InputError(f"shows no failed build step: no line of UTF-8 text says `{expected}`", name)
    write_report([result], report_format)
    click.get_current_context().exit(EXIT_CODES[result.verdict])
