"""A run's report as text, Markdown, annotations and JUnit."""

from collections import Counter
from collections.abc import Iterator
from xml.etree import ElementTree

from imagegen.generate.jobs.gate import Failure, RunReport
from imagegen.generate.jobs.outcomes import JobOutcome
from imagegen.generate.jobs.process import duration
from imagegen.generate.jobs.records import BuildJob, ImageTestJob, Status
from imagegen.report.escape import annotation, code_block, counted, markdown, one_line, printable, some
from imagegen.report.grid import Grid, grid_of

MAX_COMMENT_BYTES = 60_000
MAX_SUMMARY_BYTES = 1_000_000


def headline(report: RunReport) -> str:
    word = "passed" if report.passed else "failed" if report.has_failed else "passed in part"
    return f"{report.matrix}: {word}"


def _left_out(report: RunReport) -> str:
    return (
        f"the comment left out {counted(len(report.left_out), 'required cell')} that this pull request "
        f"changes: {some(report.left_out)}. To pass the gate, comment /test or run all jobs again"
    )


def _tallies(report: RunReport) -> list[str]:
    if report.error:
        return ["nothing was built, because the plan failed"]
    lines = []
    for optional in (False, True):
        statuses = Counter(o.result.status for o in report.outcomes if o.job.optional == optional)
        if statuses:
            tally = ", ".join(f"{statuses[status]} {status.value}" for status in Status if statuses[status])
            lines.append(f"{_need(optional)} jobs: {tally}")
    lines += [_left_out(report)] if report.left_out else []
    return lines or ["no cell has changed, so nothing was built"]


def _need(optional: bool) -> str:
    return "optional" if optional else "required"


def _title(failure: Failure) -> str:
    names = some([f"{outcome.kind} {outcome.job.title}" for outcome in failure.outcomes])
    return f"{failure.status} ({_need(not failure.blocks)}): {names}"


def _matrix_grid(report: RunReport) -> Grid:
    tests: dict[str, list[JobOutcome]] = {}
    for outcome in report.outcomes:
        if isinstance(outcome.job, ImageTestJob):
            tests.setdefault(outcome.job.build, []).append(outcome)
    cells, words = [], []
    for outcome in report.outcomes:
        if isinstance(job := outcome.job, BuildJob):
            is_built = outcome.result.status is Status.PASSED
            word = f"built in {duration(outcome.result.seconds)}" if is_built else outcome.result.status.value
            if is_built and (own := tests.get(job.key)):
                word += f", {sum(not test.has_failed for test in own)}/{len(own)} tests"
            cells.append(job.labels)
            words.append(word + (" (optional)" if job.optional else ""))
    return grid_of(cells, words)


def _job_tables(report: RunReport) -> Iterator[tuple[str, Grid]]:
    for optional in (False, True):
        outcomes = [outcome for outcome in report.outcomes if outcome.job.optional == optional]
        rows = [
            [
                f"{o.kind} {o.job.title}",
                o.result.status.value,
                duration(o.result.seconds) if o.result.seconds else "-",
            ]
            for o in sorted(outcomes, key=lambda o: (not o.has_failed, -o.result.seconds))
        ]
        if rows:
            yield f"{_need(optional).capitalize()} jobs", Grid(["job", "result", "time"], rows, 1)


def as_text(report: RunReport) -> str:
    blocks = [printable(report.error)] if report.error else []
    for failure in report.failures:
        blocks.append("\n  ".join([one_line(_title(failure)), *printable(failure.cause).split("\n")]))
    if report.outcomes:
        blocks += ["\n".join([f"{title}:", *grid.as_text()]) for title, grid in _job_tables(report)]
        blocks.append("\n".join(_matrix_grid(report).as_text()))
    return "\n\n".join([*blocks, "\n".join([one_line(headline(report)), *_tallies(report)])])


def as_markdown(report: RunReport, max_bytes: int = MAX_COMMENT_BYTES) -> str:
    """The causes come first, so that they are what is left when the whole is too long."""
    blocks = [f"## {markdown(headline(report))}", "\n".join(f"- {line}" for line in _tallies(report))]
    blocks += [code_block(report.error[: max_bytes // 8])] if report.error else []
    for failure in report.failures:
        blocks.append(f"### {markdown(_title(failure))}\n\n{code_block(failure.cause[: max_bytes // 8])}")
    if report.outcomes:
        blocks.append("\n".join(_matrix_grid(report).as_markdown()))
    for title, grid in _job_tables(report):
        blocks.append(
            "\n".join([f"<details><summary>{title}</summary>", "", *grid.as_markdown(), "", "</details>"])
        )
    cut = "Some parts are left out for length. The JUnit report has every job."
    kept, room = [], max_bytes - len(cut)
    for block in blocks:
        if (size := len(block.encode()) + 2) <= room:
            kept.append(block)
            room -= size
    return "\n\n".join(kept if len(kept) == len(blocks) else [*kept, cut])


def as_annotations(report: RunReport) -> str:
    lines = [annotation("error", report.error, title="the plan failed")] if report.error else []
    lines += [annotation("error", _left_out(report), title="not all cells ran")] if report.left_out else []
    for failure in report.failures:
        lines.append(
            annotation("error" if failure.blocks else "warning", failure.cause, title=_title(failure))
        )
    return "\n".join([*lines, *_tallies(report)])


def as_junit(report: RunReport) -> str:
    root = ElementTree.Element("testsuites", name=one_line(report.matrix))
    causes = {outcome.job.key: failure.cause for failure in report.failures for outcome in failure.outcomes}
    suites = {"required": ElementTree.SubElement(root, "testsuite", name="required")}
    plan = ElementTree.SubElement(suites["required"], "testcase", classname="plan", name="plan")
    if report.error or report.left_out:
        _add_cause(plan, "failure", report.error or _left_out(report))
    for outcome in report.outcomes:
        if (need := _need(outcome.job.optional)) not in suites:
            suites[need] = ElementTree.SubElement(root, "testsuite", name=need)
        names = {
            "classname": outcome.kind,
            "name": one_line(outcome.job.title),
            "time": str(outcome.result.seconds),
        }
        case = ElementTree.SubElement(suites[need], "testcase", names)
        if outcome.has_failed:
            _add_cause(case, "failure", causes[outcome.job.key]).set("type", outcome.result.status.value)
        elif outcome.result.status is Status.SKIPPED:
            _add_cause(case, "skipped", outcome.result.cause)
    for element in (root, *suites.values()):
        for attribute, tag in (("tests", "testcase"), ("failures", "failure"), ("skipped", "skipped")):
            element.set(attribute, str(len(element.findall(f".//{tag}"))))
    ElementTree.indent(root)
    return ElementTree.tostring(root, encoding="unicode")


def _add_cause(case: ElementTree.Element, tag: str, cause: str) -> ElementTree.Element:
    element = ElementTree.SubElement(case, tag, message=one_line(cause.partition("\n")[0]))
    element.text = printable(cause)
    return element
