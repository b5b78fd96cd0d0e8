"""A project in the working directory, and the command run in it."""

import subprocess
from pathlib import Path
from textwrap import dedent

from click.testing import CliRunner, Result

from imagegen.cli.main import main

HOSTILE = """it's "q" `touch pwned` $(touch pwned) ${{ secrets.X }} <b>|%0A"""


def write(name: str, text: str) -> Path:
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(dedent(text).lstrip("\n"))
    return path


def imagegen(*arguments: object) -> Result:
    return CliRunner().invoke(main, [str(argument) for argument in arguments], catch_exceptions=False)


def git(*arguments: str) -> str:
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"]
    return subprocess.run(["git", *identity, *arguments], check=True, capture_output=True, text=True).stdout


def commit_all() -> None:
    if not Path(".git").exists():
        git("init", "--initial-branch=main")
    git("add", "--all")
    git("commit", "--allow-empty", "--message=change")
