"""The tree of a shell script. An `offset` is a position in the script's text.

Nodes have no generated `==` or repr, whose making would slow every start.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias


@dataclass
class Literal:
    text: str
    quoted: bool = False


@dataclass(eq=False, repr=False)
class Parameter:
    name: str
    quoted: bool
    prefix: str = ""
    """`#` for the length, `!` for indirection or an array's keys."""
    subscript: "Word | None" = None
    operator: str = ""
    operands: tuple["Word", ...] = ()

    @cached_property
    def is_a_variable(self) -> bool:
        """Plain `$name` or `${name}`."""
        return self.name.isidentifier() and not (self.prefix or self.subscript or self.operator)


@dataclass(eq=False, repr=False)
class Substitution:
    body: "Node"
    quoted: bool


@dataclass(eq=False, repr=False)
class ProcessSubstitution:
    body: "Node"
    readable: bool


@dataclass(eq=False, repr=False)
class Arithmetic:
    expression: "Word"
    quoted: bool


Part: TypeAlias = Literal | Parameter | Substitution | ProcessSubstitution | Arithmetic


def _stays_whole(part: Part) -> bool:
    match part:
        case Literal(text, quoted):
            return quoted or bool(text and not any(sign in text for sign in "*?[{~"))
        case Parameter():
            return part.quoted and part.name not in ("@", "*") and not (part.subscript or part.operands)
    return isinstance(part, Substitution | Arithmetic) and part.quoted


@dataclass(eq=False, repr=False)
class Word:
    parts: list[Part]
    offset: int

    @cached_property
    def is_one_field(self) -> bool:
        """Whether it is one argument, and no pattern, whatever its expansions give."""
        return self.bare == "[" or (bool(self.parts) and all(map(_stays_whole, self.parts)))

    @cached_property
    def constant(self) -> str | None:
        """Its text, if that is short and the same whatever the shell's state."""
        texts = [part.text for part in self.parts if isinstance(part, Literal)]
        is_constant = self.is_one_field and len(texts) == len(self.parts) and sum(map(len, texts)) < 256
        return "".join(texts) if is_constant else None

    @property
    def bare(self) -> str | None:
        """The text of a word that has no quoting and no expansion."""
        match self.parts:
            case [Literal(text, False)]:
                return text
        return None


@dataclass(eq=False, repr=False)
class Assignment:
    name: str
    value: Word | list[Word]
    append: bool = False
    subscript: Word | None = None


@dataclass(eq=False, repr=False)
class Redirect:
    descriptor: int
    operator: str
    target: Word
    """A file, a descriptor, or the body of a here-document."""


@dataclass(eq=False, repr=False)
class Simple:
    assignments: list[Assignment]
    words: list[Word | Assignment]
    """Assignments stand here only as operands of `export`, `local` and their kin."""
    redirects: list[Redirect]
    offset: int


@dataclass(eq=False, repr=False)
class Pipeline:
    commands: list["Node"]
    negated: bool


@dataclass(eq=False, repr=False)
class AndOr:
    commands: list["Node"]
    operators: list[str]


@dataclass(eq=False, repr=False)
class Sequence:
    commands: list["Node"]


@dataclass(eq=False, repr=False)
class Subshell:
    body: "Node"
    background: bool = False


@dataclass(eq=False, repr=False)
class If:
    condition: "Node"
    then: "Node"
    otherwise: "Node | None"


@dataclass(eq=False, repr=False)
class While:
    condition: "Node"
    body: "Node"
    until: bool = False
    step: "Node | None" = None
    """The third clause of bash's `for ((;;))`."""


@dataclass(eq=False, repr=False)
class For:
    name: str
    words: list[Word] | None
    body: "Node"


@dataclass(eq=False, repr=False)
class CaseArm:
    patterns: list[Word]
    body: "Node"
    terminator: str


@dataclass(eq=False, repr=False)
class Case:
    subject: Word
    arms: list[CaseArm]


@dataclass(eq=False, repr=False)
class FunctionDefinition:
    name: str
    body: "Node"


@dataclass(eq=False, repr=False)
class Redirected:
    body: "Node"
    redirects: list[Redirect]


@dataclass(eq=False, repr=False)
class Conditional:
    """bash's `[[ … ]]`, as its words and operators."""

    words: list[Word]


@dataclass(eq=False, repr=False)
class ArithmeticCommand:
    expression: Word


@dataclass(eq=False, repr=False)
class Unparsable:
    """The rest of a script from its first syntax error on. A shell runs what stands before it."""

    message: str
    offset: int
    needs_bash: bool


Node: TypeAlias = (
    Simple
    | Pipeline
    | AndOr
    | Sequence
    | Subshell
    | If
    | While
    | For
    | Case
    | FunctionDefinition
    | Redirected
    | Conditional
    | ArithmeticCommand
    | Unparsable
)
