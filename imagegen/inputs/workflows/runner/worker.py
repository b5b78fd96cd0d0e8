"""The child process in which jq and yq programs run, one JSON request a line.

It has no environment, and is given every file as text. libjq cannot be interrupted, so only a process of its
own can be given a limit. This file is run by its path, and imports nothing of imagegen.
"""

import contextlib
import io
import json
import re
import resource
import sys
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any

MAX_MEMORY_BYTES = 2**30
MAX_RESULTS = 100_000


class _Needs(BaseException):
    """A file that the request did not bring. No handler of the library's may swallow this."""


@dataclass
class _Given:
    """The files and the environment, as yaqpy asks for them."""

    files: Mapping[str, str | None]
    variables: Mapping[str, str]
    written: dict[str, str] = field(default_factory=dict)

    def exists_file(self, path: str) -> bool:
        return self.files.get(path) is not None

    def read_text(self, path: str) -> str:
        if path not in self.files:
            raise _Needs(path)
        if (text := self.files[path]) is None:
            raise FileNotFoundError(path)
        return text

    def read_stdin(self) -> str:
        return self.read_text("-")

    def write_file(self, path: str, text: str) -> None:
        self.written[path] = text

    atomic_write = write_file

    def environ(self) -> Mapping[str, str]:
        return self.variables


def _jq(request: Mapping[str, Any]) -> dict[str, Any]:
    import jq  # type: ignore[import-not-found]

    program = jq.compile(request["program"])
    results = list(islice(program.input_text(request["input"], slurp=request["slurp"]), MAX_RESULTS + 1))
    return {"error": "it gives too many results"} if len(results) > MAX_RESULTS else {"results": results}


def _yq(request: Mapping[str, Any]) -> dict[str, Any]:
    from yaqpy.app.printer import InPlaceSink, StreamSink
    from yaqpy.app.service import YqService
    from yaqpy.cli.args import resolve_invocation
    from yaqpy.cli.parser import parse_args

    given, output = _Given(request["files"], request["env"]), io.StringIO()
    arguments = parse_args(request["argv"])
    arguments.security_enable_system_operator = False
    query = resolve_invocation(
        arguments, stdin_is_pipe=True, file_exists=given.exists_file, read_file=given.read_text
    ).request
    if query.input_format == "auto":  # The library guesses from the content, and yq takes YAML.
        is_auto = query.output_format == "auto"
        query = replace(query, input_format="yaml", output_format="yaml" if is_auto else query.output_format)
    sink = InPlaceSink(query.inputs[0].name) if query.in_place else StreamSink(output)
    result = YqService(given, given).evaluate(query, sink)
    status = int(query.exit_status and not result.printed_anything)
    text = output.getvalue()
    if result.output_format == "json":  # yq writes the number 3.10 as 3.1 there, and the library does not.
        text = re.sub(
            r'("(?>(?:\\.|[^"\\])*)")|(?<![\w.])([0-9]+(?:\.[0-9]*[1-9](?=0)|(?=\.0)))\.?0+(?![\w.])',
            r"\1\2",
            text,
        )
    return {"output": text, "status": status, "written": given.written}


def _answer(request: Mapping[str, Any]) -> dict[str, Any]:
    try:
        with contextlib.redirect_stdout(sys.stderr):
            return _jq(request) if request["tool"] == "jq" else _yq(request)
    except _Needs as needs:
        return {"needs": needs.args[0]}
    except (Exception, SystemExit) as error:
        return {"error": str(error).partition("\n")[0] or type(error).__name__}


if __name__ == "__main__":
    sys.path += sys.argv[1:]
    with contextlib.suppress(ValueError, OSError):  # macOS has no such limit.
        resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY_BYTES, MAX_MEMORY_BYTES))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    for line in sys.stdin:
        print(json.dumps(_answer(json.loads(line))), flush=True)
