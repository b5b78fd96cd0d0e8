"""imagegen lock"""

from pathlib import Path

import click

from imagegen.check.model import EXIT_CODES, CellResult, overall_verdict
from imagegen.cli.options.network import network_options
from imagegen.cli.options.selection import matrices_argument, selection_options
from imagegen.files import write_atomically
from imagegen.inputs.matrices import check_matrix
from imagegen.lock.changes import describe_changes
from imagegen.lock.file import load_lock, lock_path
from imagegen.lock.resolve import resolve_lock
from imagegen.matrix.plans import plan_matrices
from imagegen.matrix.selection import Selection
from imagegen.net.network import Network
from imagegen.report.escape import counted
from imagegen.report.model import Report
from imagegen.report.write import write_remarks, write_report


@click.command("lock")
@matrices_argument
@click.option("--upgrade", is_flag=True, help="Take the newest of everything, and print what changed.")
@selection_options
@network_options
def command(matrices: tuple[Path, ...], upgrade: bool, selection: Selection, network: Network) -> None:
    """Record each cell's base digests and package versions.

    They go to NAME.lock, beside the matrix file.
    Without --upgrade it keeps what still works. A lock is written only if all its cells are ok.
    """
    refused: list[CellResult] = []
    for plan in plan_matrices(matrices, selection):
        path, old = lock_path(plan.file.path), load_lock(plan.file.path)
        results, new = resolve_lock(plan, old, upgrade, lambda each, pins: check_matrix(each, network, pins))
        if new is None:
            refused += results
            write_remarks([f"{path} {'stays as it was' if old else 'is not written'}: not every cell is ok"])
            continue
        if open_cells := sum(bool(result.unchecked) for result in results if not plan.file.dockerfile):
            cells = counted(open_cells, "cell")
            write_remarks([f"note: {path} lacks what unchecked steps install in {cells}; `check` lists them"])
        if new != old:
            write_atomically(path, new.to_text())
        click.echo(describe_changes(path, old, new))
    if refused:
        write_report(Report(refused), "text")
        click.get_current_context().exit(EXIT_CODES[overall_verdict(refused)])
