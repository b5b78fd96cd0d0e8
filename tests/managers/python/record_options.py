"""Records which options each release of pip and uv takes, by asking the real programs.

    python -m tests.managers.python.record_options FOLDER PYTHON...

FOLDER holds unpacked wheels, as pip-23.0.1/ and uv-0.8.22/. Each pip runs under the first PYTHON that can.
"""

import json
import re
import subprocess
import sys
from pathlib import Path

from packaging.version import Version

DATA = Path(__file__).parents[3] / "imagegen/managers/python/command/data"
PIP_COMMANDS = ("install", "uninstall", "download", "wheel", "config")
UV_COMMANDS = ("pip install", "pip sync", "pip uninstall", "venv", "sync", "python install")
ASK_PIP = """
import json, sys
from pip._internal.commands import create_command
print(json.dumps({name: [[each._long_opts + each._short_opts, each.takes_value()]
                         for each in create_command(name).parser.option_list_all] for name in sys.argv[1:]}))
"""


def releases(folder, tool):
    found = {path.name.partition("-")[2]: path for path in folder.glob(f"{tool}-*")}
    return sorted(found.items(), key=lambda pair: Version(pair[0]))


def ask_pip(path, pythons):
    for python in pythons:
        done = subprocess.run([python, "-c", ASK_PIP, *PIP_COMMANDS], cwd=path, capture_output=True)
        if done.returncode == 0:
            return {
                command: {name: (names[0], value) for names, value in options for name in names}
                for command, options in json.loads(done.stdout).items()
            }
    raise SystemExit(f"no Python runs {path}")


def ask_uv(path, guesses):
    """uv's help hides aliases, but its complaints about an option give the main name."""
    uv = next(path.glob("*/scripts/uv"))

    def say(*words):
        done = subprocess.run([uv, *words], capture_output=True, text=True, cwd="/", env={"UV_OFFLINE": "1"})
        return done.stdout + done.stderr

    found = {}
    for command in UV_COMMANDS:
        text, options = say(*command.split(), "-h"), {}
        shown = set(re.findall(r"--[a-z][a-z-]+", text))
        others = {name.removesuffix("s") for name in shown} | {f"--no{name[1:]}" for name in shown}
        for name in sorted(shown | others | guesses | {"--preview", "--preview-features"}):
            said = say(*command.split(), name, "--help")
            if main := re.search(r"a value is required for '(--[\w-]+)", said):
                options[name] = (main[1], True)
            elif "unexpected argument" not in said:
                main = re.search(
                    r"unexpected value 'x' for '(--[\w-]+)", say(*command.split(), f"{name}=x", "-h")
                )
                options[name] = (main[1], False) if main else (name, f"{name} <" in text)
        options |= {short: options[long] for short, long in re.findall(r"(-\w), (--[\w-]+)", text)}
        found[command] = options
    return found


def merged(answers):
    """A row for each option: command, name, main name, whether it takes a value, first and last release."""
    rows = {}
    for version, commands in answers:
        for command, options in commands.items():
            for name, (main, value) in options.items():
                first = rows.get((command, name), [version] * 3)[2]
                rows[command, name] = [main, "value" if value else "flag", first, version]
    lines = [
        " ".join([command.replace(" ", "-"), name, *row]) for (command, name), row in sorted(rows.items())
    ]
    return "\n".join([" ".join(version for version, _ in answers), *lines]) + "\n"


def main(folder, *pythons):
    pips = [(version, ask_pip(path, pythons)) for version, path in releases(Path(folder).resolve(), "pip")]
    (DATA / "pip.txt").write_text(merged(pips))
    guesses = {name for _, commands in pips for name in commands["install"] if name.startswith("--")}
    uvs = [(version, ask_uv(path, guesses)) for version, path in releases(Path(folder).resolve(), "uv")]
    (DATA / "uv.txt").write_text(merged(uvs))


if __name__ == "__main__":
    main(*sys.argv[1:])
