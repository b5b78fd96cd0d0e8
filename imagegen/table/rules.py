"""Judging axis values by the table's rules."""

from collections.abc import Iterator, Mapping

from imagegen import codes
from imagegen.findings import Finding, Kind
from imagegen.table.model import NONE, Rule
from imagegen.table.table import Table
from imagegen.table.targets import normal_targets, without_ptx
from imagegen.table.versions import applies, is_range, numbers, parse_condition, satisfies

TARGET_VARIABLES = ("TORCH_CUDA_ARCH_LIST", "CUDAARCHS")
_WORDS = {
    ">=": "{} or newer",
    "<=": "{} or older",
    ">": "newer than {}",
    "<": "older than {}",
    "!=": "not {}",
}


class Refusal(Exception):
    """A combination that cannot work. `axes` are those whose change could mend it."""

    def __init__(self, reason: str, *axes: str) -> None:
        super().__init__(reason)
        self.reason = reason
        self.axes = axes


def enforce(table: Table, values: Mapping[str, str]) -> list[Finding]:
    """The warnings and notes for values that no rule refuses."""
    values = _with_defaults(table, values)
    findings = []
    for rule, axis, message in _breaches(table, values):
        if rule.kind is Kind.ERROR:
            raise Refusal(message, *rule.when, axis)
        findings.append(Finding(rule.kind, codes.COMPATIBILITY_RULE, message))
    return [*findings, *_missing_facts(table, values)]


def limits(table: Table, values: Mapping[str, str], axis: str) -> list[str]:
    """The conditions that an axis must meet beside these values."""
    values = _with_defaults(table, values)
    rules = (rule for rule in table.rules if rule.kind is Kind.ERROR and axis in rule.require)
    return [rule.require[axis] for rule in rules if applies(rule.when, values)]


def toolchain_findings(
    table: Table, cuda: str, env: Mapping[str, str], gcc: str | None = None
) -> list[tuple[str, Finding]]:
    """Warnings for a hand-written Dockerfile, each with the variable at fault, or with `gcc`."""
    asked = {"gcc": {"gcc": gcc}} if gcc else {}
    for variable in TARGET_VARIABLES:
        # Words such as `all` and `Ampere` mean what the build tool makes of them.
        if targets := [target for target in normal_targets(env.get(variable, "")) if numbers(target)]:
            asked[variable] = {"gpu_archs": ";".join(targets)}
    return [
        (
            name,
            Finding(
                Kind.WARNING, codes.COMPATIBILITY_RULE, message if name == "gcc" else f"{name}: {message}"
            ),
        )
        for name, values in asked.items()
        for rule, axis, message in _breaches(table, {"cuda": cuda, **values})
        if rule.kind is Kind.ERROR and axis in values
    ]


def in_words(condition: str) -> str:
    alternatives = [
        " and ".join(_WORDS.get(relation, "{}").format(bound) for relation, bound in clauses)
        for clauses in parse_condition(condition)
    ]
    return " or ".join(filter(None, (", ".join(alternatives[:-1]), alternatives[-1])))


def _with_defaults(table: Table, values: Mapping[str, str]) -> dict[str, str]:
    defaults = {name: axis.choices[0] for name, axis in table.axes.items() if axis.choices}
    return defaults | {axis: value for axis, value in values.items() if value != NONE}


def _breaches(table: Table, values: Mapping[str, str]) -> Iterator[tuple[Rule, str, str]]:
    for rule in table.rules:
        for axis, condition in rule.require.items():
            if (
                axis in values
                and applies(rule.when, values)
                and (wrong := _wrong(table, axis, values, condition))
            ):
                subject = " with ".join(
                    f"{table.titles[key]} {values[key]}"
                    for key in rule.when
                    if not _is_default(table, key, values)
                )
                need = f"{subject or 'the table'} needs {table.titles[axis]} {in_words(condition)}"
                yield rule, axis, f"{need}, not {wrong}: {rule.reason} (source: {rule.source})"


def _is_default(table: Table, axis: str, values: Mapping[str, str]) -> bool:
    return axis in table.axes and table.axes[axis].choices[:1] == (values[axis],)


def _wrong(table: Table, axis: str, values: Mapping[str, str], condition: str) -> str:
    """The value, or those of its targets, that the condition does not allow."""
    if axis in table.axes and table.axes[axis].targets:
        targets = map(without_ptx, values[axis].split(";"))
        return ", ".join(target for target in targets if not satisfies(target, condition, exactly=True))
    unresolved = is_range(condition) and not numbers(values[axis])
    return "" if unresolved or satisfies(values[axis], condition) else values[axis]


def _missing_facts(table: Table, values: Mapping[str, str]) -> Iterator[Finding]:
    """A value that the table exists to judge, where no rule does."""
    for axis in table.axes:
        rules = [rule for rule in table.rules if axis in rule.require and rule.kind is Kind.ERROR]
        if axis in values and rules and not any(applies(rule.when, values) for rule in rules):
            keys = dict.fromkeys(
                key for rule in rules for key in (*rule.when, *table.stacks) if key in values
            )
            beside = " with ".join(
                f"{table.titles[key]} {values[key]}" for key in keys if not _is_default(table, key, values)
            )
            message = (
                f"the table has no rule for {table.titles[axis]} {values[axis]} on {beside or 'this cell'}"
            )
            yield Finding(Kind.WARNING, codes.FACT_MISSING, message, fix="add a rule to the table's overlay")
