"""What a log alone gives: offline, with no base and no repository."""

import json
import random
from itertools import chain, zip_longest

import pytest

from imagegen.explain.causes import causes, known_cause
from imagegen.explain.diagnose import explain_log
from imagegen.explain.lines import Line
from imagegen.findings import Kind
from imagegen.net.network import Network
from tests.rig.world import cases_of

CASES = {case["name"]: case for case in cases_of("logs")}


def each_line(form):
    return lambda log: "".join(form.format(line) for line in log.splitlines())


def recap_on(log):
    return log[max(0, log.find("------\n")) :]


FORMS = {
    "whole": str,
    "last 25 lines": lambda log: "\n".join(log.splitlines()[-25:]),
    "recap": recap_on,
    "github": each_line("2024-08-09T10:11:12.1234567Z {}\n"),
    "gh run view": each_line("build (12.4.1, devel)\tBuild\t2024-08-09T10:11:12.1234567Z {}\n"),
    "jenkins": each_line("[2024-08-09T10:11:12.123Z] {}\n"),
    "jenkins console": each_line("10:11:12  {}\n"),
    "jenkins branch": each_line("[2024-08-09T10:11:12.123Z] [gpu image] {}\n"),
    "gitlab": each_line("2024-08-09T10:11:12.123456Z 01E {}\n"),
    "cloud build": each_line('Step #0 - "image": {}\n'),
    "colours and CRLF": each_line("\x1b[91m{}\x1b[0m\r\n"),
    "indented": each_line("    {}\n"),
    "quoted": each_line("> {}\n"),
}


def errors_in(log):
    results = explain_log(log, Network(offline=True), "log")
    return [finding for result in results for finding in result.findings if finding.kind is Kind.ERROR]


@pytest.mark.parametrize("form", FORMS)
def test_every_log_names_its_cause_in_every_form(form):
    for name, case in CASES.items():
        (error,) = errors_in(FORMS[form](case["log"]))
        assert case["names"] in error.message, name
        assert error.code == errors_in(case["log"])[0].code, name


@pytest.mark.parametrize("cause", causes(), ids=lambda cause: cause.example[:40])
def test_no_kind_in_the_table_is_hidden_by_an_earlier_one(cause):
    reading = known_cause([Line(1, cause.example)], cause.status)
    assert reading.cause is cause
    assert reading.subject or "{name}" not in f"{cause.says} {cause.fix}"


NO_KEY = (
    "W: GPG error: http://repo.example.org/vendor  InRelease: The following signatures couldn't be verified "
    "because the public key is not available: NO_PUBKEY E43DAFCB1A5A0893"
)


@pytest.mark.parametrize(
    ("after", "code"),
    [
        ([], "key-missing"),
        (["E: Unable to locate package x"], "package-not-found"),
        (["E: The repository 'a InRelease' is not signed.", "E: Unable to locate package x"], "key-missing"),
        (["E: There were unauthenticated packages and -y was used"], "key-missing"),
    ],
)
def test_a_warning_about_a_key_is_the_cause_only_if_apt_minds_it(after, code):
    assert known_cause([Line(1, text) for text in (NO_KEY, *after)], 100).cause.code == code


def test_the_command_fails_and_names_the_step_the_line_and_the_words(project):
    project.write({"build.log": CASES["no-git"]["log"]})
    finding = project.cell("explain", "build.log", "--offline").finding("command-not-found")
    assert (finding["severity"], finding["file"], finding["line"]) == ("error", "Dockerfile", 5)
    assert "exit code 127: [3/3] RUN git clone" in finding["message"]
    assert "at line 53:\n  /bin/sh: 1: git: not found" in finding["message"]


def interleaved(*logs):
    return "\n".join(filter(None, chain(*zip_longest(*(log.splitlines() for log in logs)))))


@pytest.mark.parametrize(
    "form", ["{job}\tBuild\t2024-08-09T10:11:12.1Z {{}}\n", "[{job}] {{}}\n", "{job}  | {{}}\n"]
)
def test_interleaved_jobs_each_get_their_own_cause(form):
    names = ["no-git", "misspelt-name", "arg-named-like-env"]
    log = interleaved(*(each_line(form.format(job=f"job {name}"))(CASES[name]["log"]) for name in names))
    assert sorted(error.code for error in errors_in(log)) == [
        "command-not-found",
        "pip-failed",
        "version-not-found",
    ]


def test_builds_one_after_another_each_get_their_own_cause():
    log = "".join(case["log"] for case in CASES.values())
    errors = errors_in(log)
    assert [
        case["names"] for case in CASES.values() if not any(case["names"] in e.message for e in errors)
    ] == []


def test_of_steps_that_run_at_once_only_the_failed_one_is_read():
    (error,) = errors_in("""\
#3 importing cache manifest from example.org/app:cache
#3 ERROR: failed to configure registry cache importer: example.org/app:cache: not found
#7 [core linux/arm64 build 2/3] RUN make
#8 [extras linux/amd64 2/2] RUN ./install.sh
#8 0.1 ./install.sh: 3: lsb_release: not found
#7 0.2 main.c:3:5: error: 'x' undeclared
#8 0.3 No space left on device
#7 ERROR: process "/bin/sh -c make" did not complete successfully: exit code: 2
#8 CANCELED
""")
    assert error.code == "compile-error"
    assert "RUN make" in error.message
    assert "space" not in error.message


def step(output, status=1):
    lines = "".join(f"#5 1.0 {line}\n" for line in output.split("\n"))
    ending = f'#5 ERROR: process "/bin/sh -c ./go" did not complete successfully: exit code: {status}'
    return f"#5 [2/2] RUN ./go\n{lines}{ending}\n"


@pytest.mark.parametrize(
    ("log", "code", "words"),
    [
        (
            step("a.cu(3): error: first\nb.cu(4): error: second\nninja: build stopped"),
            "compile-error",
            "first",
        ),
        (
            step("Temporary failure resolving 'x'\nE: Unable to locate package git", 100),
            "network-failure",
            "'x'",
        ),
        (step("Read timed out\nSuccessfully installed a-1\nKeyError: 'b'"), "python-error", "KeyError"),
        (step("sh: 1: git: not found\nmain.c:1:2: error: bad", 2), "compile-error", "bad"),
        (
            step(
                "UserWarning: Failed to initialize NumPy: No module named 'numpy'\nRuntimeError: no runtime"
            ),
            "python-error",
            "raised an exception",
        ),
        (step("sh: 1: git: not found", 127).replace("#5 1.0", "#0 1.0"), "command-not-found", "git"),
        (
            "INFO[0004] RUN xx\nINFO[0004] cmd: /bin/sh\n/bin/sh: xx: not found\n"
            "error building image: error building stage: waiting for process to exit: exit status 127",
            "command-not-found",
            "exit code 127: RUN xx",
        ),
        (
            'Error: building at STEP "COPY a /": copier: stat: "/a": no such file or directory',
            "copy-source-missing",
            "the source /a",
        ),
        (
            "------\n > [a 2/2] COPY b /:\n------\n------\n > [b 2/2] COPY a /:\n------\n 2 | >>> COPY a /\n"
            'ERROR: failed to solve: failed to compute cache key: "/a": not found',
            "copy-source-missing",
            "[b 2/2] COPY a /",
        ),
        (step("Compiling", 137), "out-of-memory", "exit code 137"),
        (step("the licence was not accepted"), "build-failed", "the licence was not accepted"),
        (step("")[:-1].replace("./go", "echo No space left on device; false"), "build-failed", "exit code 1"),
        (
            "collected 3 items\nE   assert 1 == 2\nFAILED test_a.py::test_b\n1 failed",
            "build-failed",
            "assert 1 == 2",
        ),
        (
            "STEP 2/2: RUN git status\n/bin/sh: 1: git: not found\n"
            'Error: building at STEP "RUN git status": while running runtime: exit status 127',
            "command-not-found",
            "exit code 127: [2/2] RUN git status",
        ),
    ],
)
def test_the_decisive_line_is_told_from_the_noise(log, code, words):
    (error,) = errors_in(log)
    assert error.code == code
    assert words in error.message


def test_a_build_that_passed_is_no_failure_whatever_it_printed():
    assert errors_in("#5 [2/2] RUN make\n#5 0.1 error: harmless\n#5 DONE 0.2s\n") == []
    assert errors_in("Step 1/1 : RUN make\nerror: harmless\nSuccessfully built 0123456789ab\n") == []


def test_no_password_is_quoted():
    (error,) = errors_in(
        step("ERROR: HTTP error 403 while getting https://me:secret@example.org/a?token=secret")
    )
    assert "secret" not in json.dumps([error.message, error.fix])


def test_a_mangled_log_never_raises():
    chance = random.Random(1)
    lines = [line for case in CASES.values() for line in case["log"].splitlines()]
    logs = (
        "\n".join(line[chance.choice([0, 0, 0, 3]) : chance.choice([999, 999, 40])] for line in chosen)
        for chosen in (chance.choices(lines, k=25) for _ in range(150))
    )
    assert sum(bool(errors_in(log)) for log in logs) > 100
