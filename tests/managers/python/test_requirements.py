"""Requirements files, settings and hashes."""

import random

import pytest

from tests.rig.python_index import release

FLASK = {"/v": {"blinker": "1.9.0", "flask": "3.1.0"}}


@pytest.mark.parametrize(
    "content",
    [
        "Flask>=3\n",
        "\ufeffflask\r\n# café\r\n",
        "flask\r\n".encode("utf-16"),
        "flask \\\n  >=3 \\\n  ; python_version > '3'  # comment\nnixl ; sys_platform == 'darwin'",
        "# a comment \\\nflask",
        "--no-binary=numpy --prefer-binary\n-i ${REPO}/simple\nflask[no-such-extra]",
        "flask @ ${REPO}/simple/flask/flask-3.1.0-py3-none-any.whl",
    ],
)
def test_a_file_as_people_save_it(in_venv, content):
    assert in_venv("pip install -r r.txt", files={"/app/r.txt": content}).new == FLASK


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ("\nflask numpy", "cannot read the requirement"),
        ("\n-r r.txt", "includes itself"),
        ("\n-r other.txt", "there is no file /app/other.txt"),
        ("\n--no-deps", "cannot hold --no-deps"),
        ("\n-e .", "/app is no project"),
        ("\n-i 'x", "quote is not closed"),
    ],
)
def test_a_bad_line_is_named(in_venv, content, said):
    error = in_venv("pip install -r r.txt", files={"/app/r.txt": content}).error
    assert (error.file, error.line) == ("app/r.txt", 2)
    assert said in error.message


def test_no_file_ends_in_a_traceback(in_venv):
    pieces = ["flask", "==", "3.1.0", "-r", "-e", "--hash=", "\\\n", "file:", "#egg=", ".whl", "${X}"]
    pieces += "[]; @\n'/é*\0"
    rng = random.Random(1)
    contents = ["".join(rng.choices(pieces, k=rng.randint(1, 6))) for _ in range(150)]
    outcomes = (in_venv("pip install --no-index -r r.txt", files={"/app/r.txt": each}) for each in contents)
    assert {outcome.verdict for outcome in outcomes} >= {"ok", "fail"}


@pytest.mark.parametrize(
    ("script", "version"),
    [
        ("printf '[global]\\nindex-url = %s\\n' $REPO/whl/cu128 > /etc/pip.conf; pip install torch", "2.8.0"),
        (
            "printf '[install]\\nindex_url = %s\\n' $REPO/whl/cu128 > /v/pip.conf; "
            "PIP_INDEX_URL= pip install torch",
            "2.8.0+cu128",
        ),
        ("pip config set global.extra-index-url $REPO/whl/cu128; pip install torch", "2.8.0+cu128"),
        ("PIP_EXTRA_INDEX_URL=\"$REPO/whl/cu124 $REPO/whl/cu128\" pip install 'torch<2.8'", "2.5.0+cu124"),
        (
            "printf -- '-i %s\\ntorch' $REPO/whl/cu124 > r; "
            "pip install --extra-index-url $REPO/whl/cu128 -r r",
            "2.5.0+cu124",
        ),
        (
            "pip install uv; printf '[[index]]\\nurl = \"%s\"' $REPO/whl/cu124 > uv.toml; "
            "uv pip install torch",
            "2.5.0+cu124",
        ),
        ("pip install uv; PIP_EXTRA_INDEX_URL=$REPO/whl/cu128 uv pip install torch", "2.8.0"),
    ],
)
def test_settings_choose_the_index(in_venv, script, version):
    assert in_venv(script).new["/v"]["torch"] == version


def test_hashes(in_venv):
    flask = release("flask-3.1.0-py3-none-any.whl ; Requires-Dist: blinker>=1.9 ; script flask").sha256
    blinker = release("blinker-1.9.0-py3-none-any.whl").sha256

    def run(*lines):
        return in_venv(
            "pip install -r r",
            files={"/app/r": "\n".join([f"flask==3.1.0 \\\n --hash=sha256:{flask}", *lines])},
        )

    assert run(f"blinker==1.9.0 --hash=sha256:0 --hash=sha256:{blinker}").new == FLASK
    assert "blinker>=1.9, which flask 3.1.0 requires, is not pinned" in run().error.message
    assert run("blinker==1.9.0").error.fix == f"add --hash=sha256:{blinker}"
    assert "has none of the hashes" in run(f"blinker==1.9.0 --hash=sha256:{flask}").error.message


def test_a_project_with_extras_and_scripts(in_venv):
    text = """[project]
name = "My.App"
version = "1"
dynamic = ["dependencies"]
optional-dependencies = {gpu = ["torch==2.4.0"], bad = ["torch==9"]}
scripts = {train = "app:main"}
[tool.setuptools.dynamic]
dependencies = {file = "r.txt"}
"""
    files = {"/app/pyproject.toml": text, "/app/r.txt": "flask\n"}
    outcome = in_venv("pip install -e '.[gpu]'; train", files=files)
    assert {"my-app": "1", "torch": "2.4.0", "flask": "3.1.0"}.items() <= outcome.new["/v"].items()
    error = in_venv("pip install '.[bad]'", files=files).error
    assert (error.file, error.line) == ("app/pyproject.toml", 5)
