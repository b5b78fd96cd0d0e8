"""What the log alone proves: the step that failed, the lines that decide, and their kind."""

from dataclasses import dataclass
from itertools import islice

from imagegen import codes
from imagegen.explain.causes import Reading, is_error_line, known_cause, since_last_success
from imagegen.explain.failure import Failure
from imagegen.explain.lines import Line
from imagegen.findings import Finding, Kind
from imagegen.net.failures import redact

_MAX_SHOWN_CHARACTERS = 300
_FIRST_ERRORS = 3
_LAST_ERRORS = 2
_LAST_LINES = 5


@dataclass(frozen=True)
class Account:
    failure: Failure
    reading: Reading | None
    log: str
    """The log's name, if the reader has it at hand."""

    @property
    def evidence(self) -> str:
        failure = self.failure
        lines = []
        if failure.is_in_a_build:
            label = f"[{failure.step.label}] " if failure.step and failure.step.label else ""
            step = _shortened(f"{label}{failure.instruction or ''}".strip())
            status = f" with exit code {failure.status}" if failure.status else ""
            lines.append(f"this step failed{status}: {step}" if step else f"the build failed{status}")
        if quoted := self._quoted():
            first = ((self.reading and self.reading.lines) or quoted)[0]
            lines.append(f"the log says, at line {first.number}:" if self.log else "the log says:")
            margin = min(len(line.text) - len(line.text.lstrip()) for line in quoted)
            lines += [f"  {_shortened(line.text[margin:])}" for line in quoted]
        return "\n".join(lines)

    def finding(self, file: str = "", line: int | None = None) -> Finding:
        if self.reading is None:
            return Finding(Kind.ERROR, codes.BUILD_FAILED, self.evidence, file, line)
        cause, name = self.reading.cause, _shortened(self.reading.subject)
        message = f"{cause.says.replace('{name}', name)}\n{self.evidence}"
        return Finding(
            Kind.ERROR, cause.code, message, file, line, cause.fix and cause.fix.replace("{name}", name)
        )

    def _quoted(self) -> list[Line]:
        """The decisive lines, and a few other errors, in case the table has taken the wrong one."""
        output = [line for line in since_last_success(self.failure.output) if line.text.strip()]
        decisive = self.reading.lines if self.reading else []
        errors = _distinct([*decisive, *(line for line in output if is_error_line(line.text))])
        errors = [line for line in errors if line not in decisive]
        if decisive:
            # With no step to narrow the search, the log's first errors are the likeliest to matter.
            others = errors[-_LAST_ERRORS:] if self.failure.is_in_a_build else errors[:_FIRST_ERRORS]
            return sorted([*decisive, *others])
        error = self.failure.error
        own_words = [error] if error and error.text and not self.failure.status else []
        ending = [*islice(reversed(output), _LAST_ERRORS if errors else _LAST_LINES)]
        return _distinct(sorted({*errors[:_FIRST_ERRORS], *errors[-_LAST_ERRORS:], *ending, *own_words}))


def account_of(failure: Failure, log: str = "") -> Account:
    # With an exit code, the builder says no more than that.
    said = [*failure.output, *([failure.error] if failure.error and not failure.status else [])]
    return Account(failure, known_cause(said, failure.status), log)


def _distinct(lines: list[Line]) -> list[Line]:
    first: dict[str, Line] = {}
    for line in lines:
        first.setdefault(line.text.strip(), line)
    return list(first.values())


def _shortened(text: str) -> str:
    text, half = redact(text[: 10 * _MAX_SHOWN_CHARACTERS]), _MAX_SHOWN_CHARACTERS // 2
    return text if len(text) <= _MAX_SHOWN_CHARACTERS else f"{text[:half]} … {text[-half:]}"
