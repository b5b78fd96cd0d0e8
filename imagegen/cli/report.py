"""imagegen report"""

from pathlib import Path

import click

from imagegen.cli.options.network import network_options
from imagegen.errors import ExitCode
from imagegen.files import write_atomically
from imagegen.generate.jobs import formats
from imagegen.generate.jobs.gate import report_run
from imagegen.generate.jobs.github import append
from imagegen.generate.jobs.records import Folder
from imagegen.net.network import Network

_FORMATS = {
    "text": formats.as_text,
    "markdown": formats.as_markdown,
    "github": formats.as_annotations,
    "junit": formats.as_junit,
}
_FILE = click.Path(path_type=Path, dir_okay=False)


@click.command()
@click.argument("folder", type=click.Path(path_type=Path, file_okay=False))
@click.option("--format", "report_format", type=click.Choice(_FORMATS), default="text", show_default=True)
@click.option("--summary", type=_FILE, help="Also add Markdown to this step summary.")
@click.option("--junit", type=_FILE, help="Also write JUnit XML to this file.")
@network_options
def command(
    folder: Path, report_format: str, summary: Path | None, junit: Path | None, network: Network
) -> None:
    """Merge the results of a workflow run into one report.

    FOLDER holds the run's result-* artifacts, or their files. Exits 1 unless every required job passed.
    """
    report = report_run(Folder(folder), network)
    if summary:
        append(summary, formats.as_markdown(report, formats.MAX_SUMMARY_BYTES))
    if junit:
        write_atomically(junit, formats.as_junit(report))
    click.echo(_FORMATS[report_format](report))
    click.get_current_context().exit(ExitCode.OK if report.passed else ExitCode.FAIL)
