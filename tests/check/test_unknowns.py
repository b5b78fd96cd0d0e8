"""What the check says when it cannot know, and that it then never says `ok` or `fail` without cause."""

import pytest

INSTALL = "apt-get update && apt-get install -y"
PROGRAMS = ["aptitude", "make", "nvidia-smi", "python3"]


@pytest.fixture(scope="module")
def equipped(world):
    files = {f"/usr/bin/{name}": b"\x7fELF" for name in PROGRAMS} | {"/vendor.run": b"\x7fELF"}
    world.add_image("equipped:1", ["distro"], files=files)
    return "equipped:1"


@pytest.mark.parametrize(
    ("step", "verdict", "code"),
    [
        (f"if nvidia-smi; then {INSTALL} jq; else {INSTALL} tini; fi", "ok", None),
        (f"if nvidia-smi; then {INSTALL} nope; else {INSTALL} neither; fi", "fail", "package-not-found"),
        (f"if nvidia-smi; then {INSTALL} jq; else {INSTALL} nope; fi", "unknown", "package-not-found"),
        (f'p=jq; [ "$(hostname)" = a ] && p=tini; {INSTALL} $p', "ok", None),
        (f'p=jq; [ "$(hostname)" = a ] && p=nope; {INSTALL} $p', "unknown", "package-not-found"),
        (
            f"case $(hostname) in a*) p=jq;; b*) p=nope;; *) p=tini;; esac; {INSTALL} $p",
            "unknown",
            "package-not-found",
        ),
        (
            f"nvidia-smi; if [ $? = 0 ]; then {INSTALL} jq; else {INSTALL} nope; fi",
            "unknown",
            "package-not-found",
        ),
        (f"make && make install && {INSTALL} jq", "ok", None),
        (f"make || exit 1; {INSTALL} nope", "fail", "package-not-found"),
        (f"make && test -f /opt/out && {INSTALL} jq", "ok", None),
        (f"make; [ -d /opt/out ] || {{ {INSTALL} nope; }}", "unknown", "package-not-found"),
        ("useradd a && grep -q ^a /etc/os-release", "fail", "step-fails"),
        ("make && grep -q ^a /etc/os-release", "unknown", "step-fails"),
        (f"{INSTALL} linux-headers-$(uname -r)", "unknown", "unknown-word"),
        (f"{INSTALL} $(python3 deps.py) nope", "fail", "package-not-found"),
        ("apt-get update && apt-get install $(python3 flags.py) jq", "unknown", "unknown-word"),
        (f"for p in $(python3 deps.py); do {INSTALL} $p; done", "unknown", "unknown-word"),
        (f"./vendor.run && {INSTALL} jq", "ok", None),
        (f"./vendor.run && {INSTALL} nope", "unknown", "opaque-step"),
        (f"fetch-script | sh && {INSTALL} nope", "unknown", "opaque-step"),
        (f"amdgpu-install -y && {INSTALL} nope", "unknown", "opaque-step"),
        (f"make && . /opt/env.sh && {INSTALL} $FROM_THERE", "unknown", "unknown-word"),
        (f"mirror-picker > /etc/apt/sources.list && {INSTALL} jq", "unknown", "unknown-source"),
        (f"perl -pi -e s/a/b/ /etc/apt/sources.list && {INSTALL} jq", "unknown", "unknown-source"),
        (f"pin-writer > /etc/apt/preferences.d/p && {INSTALL} jq", "unknown", "unknown-source"),
        ("aptitude install -y jq", "unknown", "unmodelled-command"),
        ("retry 3 apt-get install -y jq", "unknown", "unmodelled-command"),
        ("""python3 -c 'run(["apt-get", "install", "jq"])'""", "unknown", "unmodelled-command"),
        ("apt-get update -o Dir::State::lists=/tmp/other", "unknown", "unmodelled-command"),
        ("make && dpkg -i build/*.deb", "unknown", "unknown-deb"),
        ("echo 'unclosed", "unknown", "step-not-followed"),
    ],
)
def test_verdict(project, equipped, step, verdict, code):
    cell = project.check_steps(f"RUN {step}", base=equipped)
    assert cell["verdict"] == verdict, cell["findings"]
    assert set(cell.codes) == ({code} if code else set()), cell["findings"]


@pytest.mark.parametrize(
    "script",
    [
        "while true; do :; done",
        "while :; do one; other; done",
        "while :; do make; touch /a; rm /a; done",
        "f() { f; }; f",
        "f() { f | f; }; f",
        'a=x; while true; do a="$a$a"; done',
        "echo x > f; while true; do cat f f > g; cp g f; done",
        "seq 1 999999999999",
        "bash -c 'echo {1..999999999}'",
        "bash -c 'echo {a,b}{a,b}{a,b}{a,b}{a,b}{a,b}{a,b}{a,b}{a,b}{a,b}{a,b}{a,b}{a,b}{a,b}{a,b}'",
        "until apt-get install -y nope; do sleep 1; done; true",
        "echo " + "$(" * 2000 + ")" * 2000,
    ],
    ids=lambda script: script[:30],
)
@pytest.mark.slow
def test_a_script_without_end_is_unknown(project, script):
    cell = project.check_steps(f"RUN {script}")
    assert cell["verdict"] == "unknown"
    assert "step-not-followed" in cell.codes


def test_many_conditions_that_apt_does_not_feel_cost_nothing(project):
    noise = "".join(f"if probe{n}; then v{n}=1; mkdir /opt/d{n}; fi; " for n in range(40))
    cell = project.check_steps(f"RUN {noise}{INSTALL} tini\n" * 3)
    assert (cell["verdict"], cell["packages"]) == ("ok", {"tini": "0.19.0-1"})


def test_ways_that_fail_at_different_steps_fail_the_build(project):
    cell = project.check_steps(f"RUN if probe; then {INSTALL} nope; fi\nRUN {INSTALL} neither")
    assert cell["verdict"] == "fail"


def test_only_what_every_way_installs_is_listed(project):
    cell = project.check_steps(f"RUN {INSTALL} tini && if probe; then apt-get install -y jq; fi")
    assert (cell["verdict"], cell["packages"]) == ("ok", {"tini": "0.19.0-1"})


def test_the_hosts_kernel_is_named_as_the_reason(project):
    finding = project.check_steps(f"RUN {INSTALL} \\\n  linux-headers-$(uname -r)").finding("unknown-word")
    assert finding["line"] == 3
    assert "the kernel of whichever machine runs the build" in finding["message"]


def test_a_cache_mount_may_hold_lists_from_an_earlier_build(project):
    cell = project.check_steps("RUN --mount=type=cache,target=/var/lib/apt apt-get install -y jq")
    assert (cell["verdict"], cell.codes) == ("unknown", ["stale-lists"])


def test_a_secret_is_an_unknown_value(project):
    cell = project.check_steps(f"RUN --mount=type=secret,id=p {INSTALL} $(cat /run/secrets/p)")
    assert "a build secret" in cell.finding("unknown-word")["message"]


def test_nothing_runs_on_the_host(project, tmp_path):
    cell = project.check_steps(f"RUN mkdir -p {tmp_path}/made && rm -rf {tmp_path}/Dockerfile $(touch x)")
    assert cell["verdict"] == "ok"
    assert [path.name for path in tmp_path.iterdir()] == ["Dockerfile"]


def test_the_ways_of_a_substitution_stay_inside_it_where_its_output_is_unknown(project):
    count = "$(if [ -d /sys/a ]; then echo 1; elif [ -d /sys/b ]; then echo 2; else nproc; fi)"
    jobs = "".join(f"j{n}={count}; echo $j{n} > /opt/{n}; " for n in range(8))
    cell = project.check_steps(f"RUN {jobs} {INSTALL} nope")
    assert (cell["verdict"], cell.codes) == ("fail", ["package-not-found"])


def test_the_known_outputs_of_a_substitution_are_each_followed(project):
    choice = "$(if [ -d /sys/a ]; then echo jq; else echo {}; fi)"
    assert project.check_steps(f"RUN {INSTALL} {choice.format('tini')}")["verdict"] == "ok"
    assert project.check_steps(f"RUN {INSTALL} {choice.format('nope')}")["verdict"] == "unknown"
