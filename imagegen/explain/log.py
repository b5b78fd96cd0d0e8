"""Finding the failed steps in the output of BuildKit, the classic builder, Buildah and kaniko."""

import re
from collections.abc import Callable, Iterable

from imagegen.explain.causes import is_error_line, known_cause
from imagegen.explain.failure import Failure, Setting, Step, last_lines
from imagegen.explain.lines import Line, jobs_of
from imagegen.explain.verdict import BUILDER_ERROR, command_in, note_error

MAX_FAILURES = 20
_MAX_OPEN_STEPS = 8

_VERTEX = re.compile(r"\s*#(\d{1,6}) (?:(\d+\.\d+)(?: |$))?(.*)")
_HEADING = re.compile(r"\[([^\]]*)\] (.*)")
_TERMINAL_STEP = re.compile(r"\s*=> (?:(ERROR) |CACHED |CANCELED )?(\[[^\]]*\] .*)")
_RECAP = re.compile(r"\s*> (\[[^\]]*\] .*|(?:exporting|importing|resolve|pushing) .*:)$")
_CLASSIC_STEP = re.compile(r"\s*(?:\[\d+/\d+\] )?(?i:step) ((\d{1,6})(?:/\d+)?) ?: ([A-Za-z]+ .*)")
_KANIKO_STEP = re.compile(r"\s*INFO\[[^\]]*\] ((?:RUN|COPY|ADD) .*)")
_QUOTED_LINE = re.compile(r" *(\d{1,5}) \|( >>>)?(?: +|$)(.*)")
_BUILT = re.compile(r"COMMIT.*|Successfully built [0-9a-f]{12}")
_SECONDS = re.compile(r"^\s*\d+\.\d{1,3}(?: |$)")
_HARMLESS = re.compile(r"cache importer|importing cache manifest|context canceled$|^ERROR: [Cc]ancell?ed")
_TITLE = re.compile(r"[\w /-]+ \(([^()]*, [^()]*)\)")


def read_failures(log: str) -> list[Failure]:
    """One for each failed step. With none, whatever else in the log went wrong."""
    readers = {job: _Reader(lines) for job, lines in jobs_of(log).items()}
    jobs = {job: reader.failures for job, reader in readers.items()}
    if not any(failure.step or failure.error for failures in jobs.values() for failure in failures):
        jobs = {job: reader.failures or reader.unfinished() for job, reader in readers.items()}
    told = {failure.command for job, failures in jobs.items() if job for failure in failures}
    found = []
    for job, failures in jobs.items():
        title = _TITLE.search(job[:1024]) or _TITLE.search("\n".join(log[:4096].split("\n")[:3]))
        for failure in failures:
            failure.job, failure.title_values = job, title[1].split(", ") if title else []
            # A CI service repeats a job's last line outside the job.
            is_echo = told and not job and not failure.step and failure.command in (None, *told)
            found += [] if is_echo else [failure]
    return sorted(found, key=lambda failure: failure.line)[:MAX_FAILURES]


class _Reader:
    """One job's lines. BuildKit tells of a failure three times: as it happens, in a recap, and last."""

    def __init__(self, lines: Iterable[Line]) -> None:
        self.failures: list[Failure] = []
        self._setting = Setting()
        self._open: dict[str, list[Step]] = {}
        """The unfinished steps with each of BuildKit's numbers: several, where builds share a terminal."""
        self._classic: Step | None = None
        self._loose = last_lines()
        self._recap: list[Line] | None = None
        self._quoted: Failure | None = None
        self._unconcluded: list[Failure] = []
        self._latest = "0"
        for line in lines:
            if len(self.failures) <= MAX_FAILURES:
                self._read(line)
        self._place_excerpt(self._unconcluded[-1] if self._unconcluded else None)
        # The recap also lists steps that only shared in another's failure.
        self.failures = [each for each in self.failures if each.error or each.output] or self.failures

    def unfinished(self) -> list[Failure]:
        """The log ends without the builder's verdict, or shows no build."""
        steps = [step for steps in self._open.values() for step in steps]
        suspects = [(step if step.text else None, list(step.output)) for step in reversed(steps)]
        suspects.append((self._classic, list(self._loose)))
        for step, output in suspects:
            if output and (known_cause(output, None) or any(is_error_line(line.text) for line in output)):
                return [Failure(self._setting, output[0].number, step, output)]
        return []

    def _read(self, line: Line) -> None:
        text = line.text
        if self._recap is not None and text.strip() != "------" and not _is_verdict(text):
            self._recap.append(_as_printed(line))
        elif text.strip() == "------":
            self._recap = None
        elif vertex := _VERTEX.match(text):
            self._read_vertex(vertex, line.number)
        elif recap := _RECAP.match(text):
            self._recap = self._read_recap(recap[1].removesuffix(":"), line.number)
        elif shown := _TERMINAL_STEP.match(text):
            step = self._step(re.sub(r"\d+\.\ds$", "", shown[2]).rstrip())
            if shown[1] and not self._unconcluded_with(step):
                self._fail(line.number, step)
        elif (classic := _CLASSIC_STEP.match(text)) and not _is_verdict(text):
            self._start(Step(classic[1], classic[3], int(classic[2]), is_expanded=False))
        elif kaniko := _KANIKO_STEP.match(text):
            self._start(Step("", kaniko[1], is_expanded=False))
        elif text.strip() == "-" * 20 and self._loose and _is_place(self._loose[-1].text):
            place = self._loose.pop()
            self._quoted = Failure(
                self._setting, place.number, dockerfile=place.text.strip().rpartition(":")[0]
            )
        elif (quoted := _QUOTED_LINE.match(text)) and (self._quoted or quoted[2]):
            self._quoted = self._quoted or Failure(self._setting, line.number)
            if quoted[2]:
                self._quoted.excerpt[int(quoted[1])] = quoted[3]
            elif not self._quoted.excerpt:
                self._quoted.lines_above.append(quoted[3])
        elif _is_verdict(text):
            self._conclude(line)
        elif text.strip(" -"):
            self._read_remark(line)

    def _start(self, step: Step) -> None:
        """For builders that run one step at a time."""
        if step.number == 1:
            self._setting = Setting(build_args=self._setting.build_args)
        self._setting.steps.append(step)
        self._classic = step
        self._loose.clear()

    def _read_vertex(self, vertex: re.Match[str], number: int) -> None:
        key, is_output, text = vertex[1], bool(vertex[2]), vertex[3]
        # Some releases of buildx give a step's first lines the number 0.
        key = self._latest if is_output and key == "0" else key
        steps = self._open.setdefault(key, [])
        if is_output:
            steps += [] if steps else [Step("", "")]
            for step in steps:
                step.output.append(Line(number, text))
            self._loose.clear()
        elif text.startswith("building with "):
            self._setting = Setting(build_args=self._setting.build_args, platform=self._setting.platform)
        elif text.startswith(("[", "exporting to ", "importing cache", "resolve image")):
            step, self._latest = self._step(text), key
            others = [other for other in steps if other.text and other is not step]
            steps[:] = [*others[-_MAX_OPEN_STEPS:], step]
        elif text.startswith("ERROR"):
            command = command_in(text) or ""
            step = max(reversed(steps), key=_likeness_to(command), default=Step("", ""))
            steps[:] = [other for other in steps if other is not step]
            if not _HARMLESS.search(f"{step.text} {text}") and not _HARMLESS.search(text):
                note_error(self._fail(number, step if step.text else None, step.output), Line(number, text))
        elif text.startswith(("DONE", "CACHED", "CANCELED")) and len(steps) == 1:
            steps.clear()

    def _step(self, shown: str) -> Step:
        heading = _HEADING.match(shown)
        label, text = (" ".join(heading[1].split()), heading[2]) if heading else ("", shown)
        for step in self._setting.steps[-64:]:
            if (step.label, step.text) == (label, text):
                return step
        *words, last = label.split() or [""]
        place = re.fullmatch(r"(\d{1,6})/\d+", last)
        platform = next((word for word in words if word.startswith("linux/")), None)
        stage = " ".join(word for word in words if word != platform)
        platform = platform and re.sub(r"/.*->", "/", platform)
        self._setting.steps.append(step := Step(label, text, int(place[1]) if place else 0, stage, platform))
        if text.startswith("load metadata for "):
            self._setting.images.append(text.split()[-1])
        return step

    def _read_recap(self, shown: str, number: int) -> list[Line]:
        """Gives the list to which the recap's lines belong."""
        step = self._step(shown)
        nameless = next((each for each in self._unconcluded if each.step is None), None)
        if _HARMLESS.search(shown):
            return []
        failure = self._unconcluded_with(step) or nameless or self._fail(number, step)
        failure.step = step
        return failure.output

    def _unconcluded_with(self, step: Step) -> Failure | None:
        """A terminal cuts a step's text at its edge, so the label has to tell."""
        same = (each for each in self._unconcluded if each.step and each.step.label == step.label)
        return next((each for each in same if each.step and step.text.startswith(each.step.text[:20])), None)

    def _fail(self, number: int, step: Step | None, output: Iterable[Line] = ()) -> Failure:
        self.failures.append(failure := Failure(self._setting, number, step, list(output)))
        self._unconcluded.append(failure)
        return failure

    def _conclude(self, line: Line) -> None:
        command, self._recap = command_in(line.text), None
        if not self._unconcluded and self.failures and self._repeats(self.failures[-1], command):
            return
        alike = _likeness_to(command or (self._quoted and self._quoted.instruction) or line.text)
        failure = max(self._unconcluded, key=lambda each: alike(each.step), default=None)
        if failure is None:
            started = [step for steps in self._open.values() for step in steps if step.output]
            step = self._classic or max(reversed(started), key=alike, default=None)
            output = [*(step.output if step else ()), *self._loose]
            failure = self._fail(line.number, step if step and step.text else None, output)
        note_error(failure, line)
        self._place_excerpt(failure)
        self._unconcluded = [each for each in self._unconcluded if each.command and each.command != command]
        self._open, self._classic = {}, None
        self._loose.clear()

    def _repeats(self, failure: Failure, command: str | None) -> bool:
        return failure.setting is self._setting and not self._classic and command in (None, failure.command)

    def _place_excerpt(self, failure: Failure | None) -> None:
        quoted, self._quoted = self._quoted, None
        if quoted and quoted.excerpt:
            failure = failure or self._fail(quoted.line, None, self._loose)
            failure.dockerfile, failure.excerpt = quoted.dockerfile, quoted.excerpt
            failure.lines_above = quoted.lines_above

    def _read_remark(self, line: Line) -> None:
        text = line.text
        if _BUILT.fullmatch(text):
            self._classic = None
            self._loose.clear()
        elif not text.lstrip().startswith(("---> ", "=> ", "Removing intermediate container", "INFO[")):
            self._loose.append(_as_printed(line))
        if " build " in text and re.search("docker|podman", text):
            arguments = re.findall(r"""--build-arg[ =]["']?(\w+)=([^\s"']*)""", text)
            platform = re.search(r"--platform[ =](linux/[\w/]+)(?![\w/,])", text)
            known = {name: value for name, value in arguments if "***" not in value}
            if known or platform:
                self._setting = Setting(build_args=known, platform=platform[1] if platform else None)


def _is_verdict(text: str) -> bool:
    return bool(BUILDER_ERROR.search(text)) and not _SECONDS.match(text)


def _is_place(text: str) -> bool:
    return bool(re.fullmatch(r"\s*\S+:\d+", text))


def _as_printed(line: Line) -> Line:
    vertex = _VERTEX.match(line.text)
    return Line(line.number, vertex[3] if vertex else _SECONDS.sub("", line.text))


def _likeness_to(command: str) -> Callable[[Step | None], float]:
    words = set(command.split())

    def likeness(step: Step | None) -> float:
        own = set(step.text.split()) if step else set()
        return len(own & words) / (len(own | words) or 1)

    return likeness
