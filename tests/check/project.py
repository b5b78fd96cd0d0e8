"""A folder with a Dockerfile, checked through the command line."""

import json
from textwrap import dedent

from click.testing import CliRunner

from imagegen.cli.main import main

EXIT_CODES = {"ok": 0, "fail": 1, "unknown": 3}


class Checked(dict):
    @property
    def codes(self):
        return [finding["code"] for finding in self["findings"] if finding["severity"] != "note"]

    def finding(self, code):
        return next(finding for finding in self["findings"] if finding["code"] == code)


class Project:
    def __init__(self, folder, world):
        self.folder, self.world = folder, world

    def write(self, files):
        for name, content in files.items():
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())

    def run(self, *arguments):
        return CliRunner().invoke(main, arguments, catch_exceptions=False)

    def cell(self, *arguments):
        result = self.run(*arguments, "--format", "json")
        assert result.stdout, result.stderr
        (cell,) = json.loads(result.stdout)["cells"]
        assert result.exit_code == EXIT_CODES[cell["verdict"]]
        return Checked(cell)

    def check(self, dockerfile, *options, files=None):
        self.write({"Dockerfile": dockerfile, **(files or {})})
        arguments = [f"--build-arg={name}={value}" for name, value in self.world.build_args.items()]
        return self.cell("check", "-f", "Dockerfile", *arguments, *options)

    def on(self, base, steps):
        """A Dockerfile whose steps start at line 2."""
        steps = dedent(steps).lstrip("\n").replace("@REPO@", self.world.server.url)
        return f"FROM {self.world.registry.host}/{base}\n{steps}\n"

    def check_steps(self, steps, *options, base="plain:1", files=None):
        return self.check(self.on(base, steps), *options, files=files)
