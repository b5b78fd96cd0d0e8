"""imagegen check"""

from dataclasses import dataclass
from pathlib import Path

import click

from imagegen.check.model import EXIT_CODES
from imagegen.cli.options.groups import option_group
from imagegen.cli.options.network import network_options_without_settings
from imagegen.cli.options.selection import selection_options
from imagegen.errors import ExitCode
from imagegen.findings import Verdict
from imagegen.inputs.checking import Rigour, check_found
from imagegen.inputs.subject import Subject
from imagegen.matrix.selection import Selection
from imagegen.net.network import Network
from imagegen.report.model import Report
from imagegen.report.summary import summary_line
from imagegen.report.write import FORMATS, write_remarks, write_report

_PATH = click.Path(path_type=Path)

_subject_options = option_group(
    "subject",
    Subject,
    click.argument("paths", nargs=-1, metavar="[DIR | MATRIX...]", type=_PATH),
    click.option("-f", "--file", "dockerfiles", multiple=True, type=_PATH, help="Check this Dockerfile."),
    click.option("--workflow", "workflows", multiple=True, type=_PATH, help="Check this workflow's builds."),
    click.option("--matrix", "matrix_path", type=_PATH, help="A bare GitHub matrix, for -f or --workflow."),
    click.option("--build-arg", "build_args", multiple=True, metavar="K=V", help="As for docker build."),
    click.option(
        "--build-context", "build_contexts", multiple=True, metavar="NAME=VALUE", help="As for docker build."
    ),
    click.option("--platform", "platforms", multiple=True, metavar="OS/ARCH", help="By default linux/amd64."),
    click.option("--target", metavar="STAGE", help="The stage to build; by default the last."),
    click.option("--context", type=_PATH, help="The build context; by default the Dockerfile's folder."),
)
_rigour_options = option_group(
    "rigour",
    Rigour,
    click.option("--locked", is_flag=True, help="Fail if a build today would not get what the lock says."),
    click.option("--probe-files", is_flag=True, help="Ask whether each .deb is really there at its size."),
    click.option("--strict", is_flag=True, help="Make warnings fail."),
    click.option(
        "--require",
        "required",
        multiple=True,
        type=click.Choice(["python"]),
        help="Make a pip or uv step that cannot be decided unknown, not unchecked.",
    ),
    click.option("--deep", is_flag=True, help="Read every layer of the base images."),
    click.option(
        "--engine", type=click.Choice(["docker"]), help="Confirm with real apt in the real base image."
    ),
)


@dataclass(frozen=True)
class Fixing:
    fix: bool
    diff: bool
    unsafe_fixes: bool


_fixing_options = option_group(
    "fixing",
    Fixing,
    click.option("--fix", is_flag=True, help="Make the safe fixes that pass the check for every build."),
    click.option("--diff", is_flag=True, help="Print what --fix would change, and write nothing."),
    click.option("--unsafe-fixes", is_flag=True, help="Also change versions, lift holds and drop packages."),
)


@click.command("check")
@_subject_options
@selection_options
@network_options_without_settings
@_rigour_options
@_fixing_options
@click.option(
    "--allow-unknown", is_flag=True, help="Exit 0, not 3, when nothing fails and something is unknown."
)
@click.option("--format", "report_format", type=click.Choice(FORMATS), default="text", show_default=True)
def command(
    subject: Subject,
    selection: Selection,
    network: Network,
    rigour: Rigour,
    fixing: Fixing,
    allow_unknown: bool,
    report_format: str,
) -> None:
    """Tell which builds will fail, why, and what fixes it.

    With no argument it checks every matrices/*.yaml, or, where there is none, every build of this folder.
    """
    if fixing.unsafe_fixes and not (fixing.fix or fixing.diff):
        raise click.UsageError("--unsafe-fixes goes with --fix or --diff")
    start = Path.cwd()
    with subject.entered() as entered:
        report = check_found(found := entered.find(selection), network, rigour)
        if (fixing.fix or fixing.diff) and any(f.repairs for each in report.results for f in each.findings):
            from imagegen.fix.command import mend_found, remarks_on

            mending = mend_found(found, report, entered, selection, network, rigour.deep, fixing.unsafe_fixes)
            if mending.made and not fixing.diff:
                mending.drafts.save()
                report = check_found(entered.find(selection), network, rigour)
            write_remarks(remarks_on(mending, is_saved=not fixing.diff))
            if mending.made and fixing.diff:
                click.echo(mending.drafts.as_diff(), nl=False)
                click.get_current_context().exit(ExitCode.FAIL)
        if report_format == "text" and not fixing.fix and _has_safe_repairs(report):
            report.notes.append("`--fix` tries the safe fixes, and `--diff` shows them")
        if fixing.diff:
            write_remarks([f"nothing to change; {summary_line(report)}"])
        else:
            write_report(report, report_format, _way_down_from(start))
    is_allowed = allow_unknown and report.verdict is Verdict.UNKNOWN
    click.get_current_context().exit(ExitCode.OK if is_allowed else EXIT_CODES[report.verdict])


def _way_down_from(start: Path) -> str:
    """GitHub places an annotation by its path from the workspace, and not from the folder that is checked."""
    return Path.cwd().relative_to(start).as_posix() if start in Path.cwd().parents else ""


def _has_safe_repairs(report: Report) -> bool:
    own = (result for result in report.results if not result.build.matrix)
    return any(repair.is_safe for result in own for each in result.findings for repair in each.repairs)
