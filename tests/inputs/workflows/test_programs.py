"""The runner's programs."""

from pathlib import Path

import pytest

from imagegen.inputs.repository import Repository
from imagegen.inputs.workflows.reach import Reach
from imagegen.machine.marked import shown
from tests.generate.workflow.project import git, write
from tests.inputs.workflows.reading import arguments, printed, read_script, read_steps
from tests.inputs.workflows.recorded import RECORDED, write_files


@pytest.mark.parametrize(("script", "output"), RECORDED["scripts"].items())
def test_a_script_prints_what_the_real_programs_do(script, output):
    write_files()
    assert printed(script) == output


DAY = "<the output of `date +%F`>"


@pytest.mark.parametrize(
    ("script", "output"),
    [
        ("""jq -nc --arg d "$day" '[{v: 1, tag: ("x-" + $d)}]'""", f'[{{"v":1,"tag":"x-{DAY}"}}]'),
        ("""echo "{\\"a\\": 1, \\"d\\": \\"$day\\"}" | jq .a""", "1"),
        ("D=$day jq -n 1", "1"),
        ("""D=$day yq -n '"x-" + strenv(D)'""", f"x-{DAY}"),
        ('echo "A.b-$day" | tr A-Z a-z', f"a.b-{DAY}"),
        ('v=refs/tags/v$day; echo "${v#refs/tags/}" "${v//\\//-}"', f"v{DAY} refs-tags-v{DAY}"),
        ("""jq -nc --arg d "$day" '["a"] | map(select(. == $d))'""", DAY),
        ("""jq -nc --arg d "$day" '[$d, ($d | length)]'""", DAY),
        ("""echo "$day" | jq -Rc '[.]'""", DAY),
    ],
)
def test_an_unknown_value_spoils_only_what_depends_on_it(script, output):
    assert printed(f"day=$(date +%F); {script}") == output


def test_git_answers_for_the_checkout():
    git("init", "--quiet", "--initial-branch=main")
    git("add", ".")
    git("commit", "--quiet", "--message=first")
    commit = git("rev-parse", "HEAD").strip()
    script = "git rev-parse --short=9 HEAD; git branch --show-current; git ls-files '*/Dockerfile'"
    assert printed(script).split() == [commit[:9], "main", "app/Dockerfile"]
    git("tag", "v1.2")
    describe = "{run: 'docker build --build-arg \"V=$(git describe --tags --abbrev=0)\" .'}"
    for depth, version in ((0, "v1.2"), (1, "<the output of `git describe --tags --abbrev=0`>")):
        steps = f"[{{uses: actions/checkout@v4, with: {{fetch-depth: {depth}}}}}, {describe}]"
        assert arguments(read_steps(steps, on="pull_request")) == [{"V": version}]
    assert printed("git clone https://example.invalid/x.git >/dev/null; git -C x rev-parse HEAD") == (
        "<the output of `git -C x rev-parse HEAD`>"
    )


@pytest.mark.parametrize(
    "script",
    [
        "docker build --pull -f app/Dockerfile -t a:1 --target t --build-arg A=1 --platform linux/arm64 app",
        "docker buildx build app --tag=a:1 --target=t --build-arg=A=1 --platform=linux/arm64 --push",
        "cd app; A=1 sudo -E docker --debug image build -ta:1 --target t --build-arg A --platform arm64 .",
        "podman build --arch arm64 --layers -t a:1 --target t --build-arg A=1 ./app/",
        "buildah bud --platform linux/arm64 -t a:1 --target t --build-arg A=1 $GITHUB_WORKSPACE/app",
        "export DOCKER_DEFAULT_PLATFORM=arm64; retry 3 docker build -t a:1 --target t --build-arg A=1 app",
        "make image TAG=1",
        "docker compose -f app/compose.yaml build --build-arg A=1 a",
        "docker-compose -f app/compose.yaml up -d --build a",
    ],
)
def test_the_ways_to_start_one_build(script):
    write(
        "Makefile", "image:\n\tdocker build -t a:$(TAG) --target t --build-arg A=1 --platform linux/arm64 app"
    )
    service = "{image: 'a:1', build: {context: ., target: t, args: [A=1], platforms: [linux/arm64]}}"
    write("app/compose.yaml", f"services: {{a: {service}, other: {{build: ..}}}}")
    (build,) = read_script(script).builds
    assert (build.path, str(build.context), build.target) == ("app/Dockerfile", "app", "t")
    assert (build.platform, build.tags, build.build_args) == ("linux/arm64", ("a:1",), {"A": "1"})
    assert build.uses_buildkit == (not script.startswith(("podman", "buildah")))


@pytest.mark.parametrize(
    "script",
    ["docker build --check .", "echo docker build .", "false && docker build .; true", "docker compose up"],
)
def test_what_builds_nothing(script):
    reading = read_script(script)
    assert (reading.builds, reading.unread) == ([], [])


def test_each_way_of_an_unknown_condition_gives_its_build():
    script = 'if curl -f "$URL"; then v=1; else v=2; fi; docker build --build-arg V=$v .'
    assert sorted(each["V"] for each in arguments(read_script(script))) == ["1", "2"]


def test_further_names_of_an_image_become_its_tags():
    script = "docker build -t a .; docker tag a:latest b:1; docker buildx imagetools create -t c:1 b:1"
    assert read_script(script).builds[0].tags == ("a", "b:1", "c:1")


@pytest.mark.parametrize(
    ("script", "path", "text"),
    [
        ("sed -i s/base/other/ Dockerfile; docker build .", "Dockerfile", "FROM other"),
        ("echo FROM made > new; docker build -f new .", "new", "FROM made\n"),
        ("cp app/Dockerfile Dockerfile; docker build .", "app/Dockerfile", "FROM app"),
        ("docker build -f - . <<< 'FROM piped'", ".github/workflows/w.yml:4#inline", "FROM piped\n"),
    ],
)
def test_a_dockerfile_is_checked_as_the_steps_leave_it(script, path, text):
    assert [(build.path, build.dockerfile) for build in read_script(script).builds] == [(path, text)]


@pytest.mark.parametrize(
    ("script", "made"),
    [("docker login; df -h", []), ("mkdir out; echo 1 > app/v", ["app/v", "out"]), ("npm run pack", ["."])],
)
def test_where_earlier_steps_may_have_made_files(script, made):

    (build,) = read_script(script, "docker build .").builds
    assert build.made_first == tuple(str(Path(name).absolute()) for name in made)


@pytest.mark.parametrize(
    ("script", "reason"),
    [
        ("python3 images.py", "`python3 images.py` builds images"),
        ("./generate; docker build -f made .", "made is not here; `generate` may make it"),
        ("patch Dockerfile < change; docker build .", "Dockerfile depends on"),
        ('docker build "$(./pick)"', "depends on the output of `pick`"),
        ("source made.env; make image-$VERSION", "`make image-…` builds images"),
        ("set -u; echo $absent; docker build .", "absent is not set"),
        ("while :; do :; done; docker build .", "may never end"),
    ],
)
def test_a_build_that_cannot_be_followed_is_unread(script, reason):
    write("Makefile", "image-%:\n\tdocker build .")
    write("images.py", "import subprocess\nsubprocess.run(['docker', 'build', '.'])")
    reading = read_script(script)
    assert not reading.builds
    assert [reason in entry.reason for entry in reading.unread] == [True]


@pytest.mark.parametrize(
    ("script", "may_build"),
    [
        ("make lint", False),
        ("make -j 4 -C . lint X='a b'", False),
        ("make release", True),
        ("make indirect", True),
        ("make push-a", True),
        ("make $GOAL", True),
        ("make", True),
        ("python3 -m build", False),
        ("docker --context remote buildx \\\n build .", True),
        ("$CONTAINER_TOOL build .", True),
    ],
)
def test_only_steps_that_may_build_are_followed(script, may_build):
    rules = [
        "lint:\n\truff check",
        "release: image",
        "image:\n\t$(BUILD) .",
        "indirect:\n\t./x.sh",
        "push-%: image",
    ]
    write("Makefile", "\n".join(["BUILD = docker build", *rules]))
    write("x.sh", "docker build .")
    assert Reach(Repository()).may_build(script) == may_build


@pytest.mark.parametrize(
    ("script", "image"),
    [
        ("docker tag cuda:12 base", "cuda:12"),
        ("docker commit c base", "<the image that `docker commit` makes>"),
    ],
)
def test_a_base_that_only_the_runner_has_is_not_looked_for_in_a_registry(script, image):
    (build,) = read_script(script, "docker build .").builds
    assert shown(build.contexts["base"]) == f"docker-image://{image}"
