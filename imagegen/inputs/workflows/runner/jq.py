"""jq: its options, modules and output here, and the program itself by libjq."""

import json
import posixpath
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

from imagegen.inputs.workflows.runner.queries import Outcome, StandIns, ask, despite_unknowns, named_variables
from imagegen.inputs.workflows.values import from_shell
from imagegen.machine.marked import from_marked
from imagegen.shell.interface import Shell
from imagegen.shell.signals import Unmodelled

MAX_MODULES = 50

_LETTERS = {
    "--compact-output": "c",
    "--raw-output": "r",
    "--join-output": "j",
    "--null-input": "n",
    "--slurp": "s",
    "--raw-input": "R",
    "--exit-status": "e",
    "--sort-keys": "S",
    "--from-file": "f",
    "--monochrome-output": "M",
    "--unbuffered": "M",
}
_SORT_KEYS = 'walk(if type == "object" then to_entries | sort_by(.key) | from_entries end)'
_NAMED = ("--arg", "--argjson", "--slurpfile", "--rawfile", "--argfile")
_DIRECTIVE = re.compile(
    r"""(?>(?:\s|\#.*\n)*)(?:module\s*\{[^;]*;
    |(?:include|import)\s*"(?P<name>[^"]*)"\s*(?:as\s+(?P<alias>\$?\w+))?\s*(?P<metadata>\{[^;]*)?;)""",
    re.VERBOSE,
)


@dataclass
class _Line:
    flags: set[str] = field(default_factory=set)
    operands: list[str] = field(default_factory=list)
    named: dict[str, str] = field(default_factory=dict)
    """Each as a jq expression."""
    positional: list[str] = field(default_factory=list)
    folders: list[str] = field(default_factory=list)
    indent: str = "  "


def _value(option: str, text: str) -> str:
    """A jq expression for an option's value. Whatever the text holds, it stays inside a string."""
    if option == "--slurpfile":
        text = json.dumps(ask("jq", program=".", input=text, slurp=True)["results"][0], ensure_ascii=False)
    quoted = json.dumps(text, ensure_ascii=False)
    return quoted if option in ("--arg", "--args", "--rawfile") else f"({quoted} | fromjson)"


def _read_line(shell: Shell, words: list[str]) -> _Line:
    line, rest_are = _Line(), ""
    while words:
        word = words.pop(0)
        if word in _NAMED and len(words) > 1:
            name, text = words.pop(0), words.pop(0)
            line.named[name] = _value(word, _text(shell, text) if word.endswith("file") else text)
        elif word in ("--args", "--jsonargs"):
            rest_are = word
        elif word == "--tab":
            line.indent = "\t"
        elif word == "--indent" and words and re.fullmatch("[0-7]", words[0]):
            line.indent = " " * int(words.pop(0))
        elif word.startswith("-L") and (word[2:] or words):
            line.folders.append(word[2:] or words.pop(0))
        elif word in _LETTERS or re.fullmatch("-[crjnsReSfM]+", word):
            line.flags.update(_LETTERS.get(word, word[1:]))
        elif re.match("--?[a-zA-Z]", word):
            raise Unmodelled
        elif word != "--" and rest_are and line.operands:
            line.positional.append(_value(rest_are, word))
        elif word != "--":
            line.operands.append(word)
    return line


def _text(shell: Shell, name: str) -> str:
    return from_shell(shell.read_file(from_marked(name)))


def _with_modules(shell: Shell, program: str, folders: Sequence[str], home: str, loaded: list[str]) -> str:
    """The program with each module's text in the place of its directive, so that libjq opens no file."""
    pieces = []
    while directive := _DIRECTIVE.match(program):
        program = program[directive.end() :]
        if directive["name"] is None:
            continue
        alias, name = directive["alias"] or "", directive["name"]
        search = re.findall(r'search"?\s*:\s*"([^"]*)"', directive["metadata"] or "")
        stems = (name, posixpath.join(name, posixpath.basename(name)))
        candidates = (
            posixpath.join(folder, stem) + (".json" if alias[:1] == "$" else ".jq")
            for folder in [*(posixpath.join(home, each) for each in search), *folders, ".", home]
            for stem in stems
        )
        path = next(
            (each for each in candidates if (file := shell.find(from_marked(each))) and file.kind == "file"),
            None,
        )
        if path is None or len(loaded) >= MAX_MODULES:
            raise Unmodelled(
                f"the output of `jq`, whose module {name} is not in the repository or includes itself"
            )
        loaded.append(path)
        if alias[:1] == "$":
            pieces.append(f"{_value('--slurpfile', _text(shell, path))} as {alias} |")
            program = program.replace(f"{alias}::{alias[1:]}", alias)
            continue
        module = _with_modules(shell, _text(shell, path), folders, posixpath.dirname(path), loaded)
        pieces.append(module)
        for function, parameters in re.findall(r"\bdef\s+(\w+)\s*(\([^)]*\))?\s*:", module):
            if alias and f"{alias}::{function}" in program:
                pieces.append(f"def {alias}::{function}{parameters}: {function}{parameters};")
    return "\n".join([*pieces, program])


def _run(line: _Line, program: str, text: str, variables: dict[str, str], stand_ins: StandIns) -> Outcome:
    text, slurp = stand_ins.data(text), "s" in line.flags
    if "R" in line.flags:
        lines = [text] if slurp else text.removesuffix("\n").split("\n") if text else []
        text, slurp = "\n".join(map(json.dumps, lines)), False
    named = ", ".join(f"{json.dumps(name)}: {value}" for name, value in line.named.items())
    start = [
        'def modulemeta: error("modules are not at hand");',
        f"{json.dumps(variables, ensure_ascii=False)} as $ENV | def env: $ENV;",
        f"{{named: {{{named}}}, positional: [{', '.join(line.positional)}]}} as $ARGS |",
        *(f"$ARGS.named.{name} as ${name} |" for name in line.named if re.fullmatch(r"\w+", name)),
    ]
    if "n" in line.flags:
        start.append(". as $__inputs | def inputs: $__inputs[]; def input: $__inputs[0]; null |")
        slurp = True
    order = _SORT_KEYS if "S" in line.flags else "."
    source = stand_ins.put("\n".join([*start, f"({program}\n) | {order} | tojson"]))
    results = ask("jq", program=source, input=text, slurp=slurp)["results"]
    failure = 4 if not results else int(results[-1] in ("null", "false"))
    output = "".join(_printed(str(result), line) for result in results)
    return Outcome(output, failure if "e" in line.flags else 0)


def _printed(compact: str, line: _Line) -> str:
    """Laid out token by token, so that a number stays as it was written."""
    depth = 0

    def laid_out(token: re.Match[str]) -> str:
        nonlocal depth
        depth += (token[0] in ("[", "{")) - (token[0] in ("]", "}"))
        start = "\n" + line.indent * depth
        return {
            "[": f"[{start}",
            "{": "{" + start,
            ",": f",{start}",
            ":": ": ",
            "]": f"{start}]",
            "}": start + "}",
        }.get(token[0], token[0])

    if compact[:1] == '"' and line.flags & {"r", "j"}:
        compact = json.loads(compact)
    elif "c" not in line.flags and line.indent:
        compact = re.sub(r'"(?>(?:\\.|[^"\\])*)"|\[\]|\{\}|[][{},:]', laid_out, compact)
    return compact if "j" in line.flags else compact + "\n"


def jq(shell: Shell, argv: Sequence[str]) -> int:
    line = _read_line(shell, list(map(from_shell, argv[1:])))
    program, *names = line.operands or ["."]
    home = posixpath.dirname(program) if "f" in line.flags else "."
    program = _text(shell, program) if "f" in line.flags else program
    program = _with_modules(shell, program, line.folders, home, []).strip() or "."
    reads = re.findall(r"(?<![\w.$\"-])(inputs?)\b(?!\s*:)", program)
    if reads and ("n" not in line.flags or ("input" in reads and len(reads) > 1)):
        raise Unmodelled("the output of `jq`, which reads its input piece by piece")
    text = "".join(_text(shell, name) for name in names or ["-"]) if reads or "n" not in line.flags else ""
    environment = named_variables(shell.process.environment(), program)
    variables = {name: from_shell(value) for name, value in environment.items()}
    given = [program, *line.named.values(), *line.positional, *variables.values()]
    outcome = despite_unknowns(partial(_run, line, program, text, variables), given)
    shell.write(from_marked(outcome.output))
    return outcome.status
