"""imagegen explain"""

from pathlib import Path
from typing import BinaryIO

import click

from imagegen.check.model import Build
from imagegen.cli.options.network import network_options
from imagegen.errors import ExitCode, ImagegenError, InputError
from imagegen.explain.diagnose import Hints, explain_log
from imagegen.explain.lines import MAX_LOG_BYTES
from imagegen.inputs.given import parse_build_args
from imagegen.inputs.subject import Subject
from imagegen.matrix.selection import Selection
from imagegen.net.network import Network
from imagegen.report.model import Report
from imagegen.report.write import FORMATS, write_report

_SIGNS_OF_A_REPOSITORY = (".git", ".github", "matrices", "Dockerfile", "imagegen.yaml")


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
    """Name the failed step and its cause from a build's LOG.

    LOG may be the whole log or only its end. Give - to read standard input.
    """
    name, data = getattr(log, "name", "<stdin>"), log.read(MAX_LOG_BYTES + 1)
    if len(data) > MAX_LOG_BYTES:
        raise InputError(f"is larger than the limit of {MAX_LOG_BYTES // 2**20} MiB; pass its end", name)
    values = parse_build_args(build_args)
    text = data.decode("utf-8-sig", errors="replace")
    builds, network = ([], network) if base else _repository(network)
    results = explain_log(text, network, name, Hints(base, platform, values), builds)
    if not results:
        raise InputError("shows no failed build step, and no line of UTF-8 text that tells of an error", name)
    write_report(Report(results), report_format)
    click.get_current_context().exit(ExitCode.FAIL)


def _repository(network: Network) -> tuple[list[Build], Network]:
    """Its builds, and its mirrors. Where it cannot be read, the log has enough to say without them."""
    if not any(Path(name).exists() for name in _SIGNS_OF_A_REPOSITORY):
        return [], network
    try:
        found = Subject((Path(),)).find(Selection())
        network = found.settings.applied_to(network)
        for plan in found.plans:
            network = network.with_mirrors(plan.file.mirror_pairs)
        return found.all_builds, network
    except (ImagegenError, OSError):
        return [], network
