"""imagegen workflow"""

from pathlib import Path

import click

from imagegen.cli.options.selection import matrices_argument
from imagegen.errors import ExitCode
from imagegen.generate.workflow.files import (
    plan_workflows,
    stale_workflows,
    update_workflows,
    workflow_files,
    workflow_warnings,
)
from imagegen.report.write import write_remarks


@click.command()
@matrices_argument
@click.option("--check", is_flag=True, help="Write nothing, and exit 1 if a workflow is stale.")
def command(matrices: tuple[Path, ...], check: bool) -> None:
    """Write the GitHub Actions workflows of matrix files.

    Each file gets one, and files that are joined by `from` share one.
    A file that says `ci: false` gets one only when it is named.
    """
    workflows = plan_workflows(matrices)
    files = workflow_files(workflows)
    stale = stale_workflows(workflows, files)
    write_remarks([f"warning: {warning}" for warning in workflow_warnings(workflows)])
    if not check:
        update_workflows(stale)
    for path in {**files, **stale}:
        if path not in stale:
            click.echo(f"{path} is up to date")
        elif check:
            click.echo(f"{path} is stale; run `imagegen workflow`")
        else:
            click.echo(f"{'removed' if stale[path] is None else 'wrote'} {path}")
    if check and stale:
        click.get_current_context().exit(ExitCode.FAIL)
