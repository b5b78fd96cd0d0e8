"""The tree of a shell script. An `offset` is a position in the script's text."""

from dataclasses import dataclass
from typing import TypeAlias


@dataclass(slots=True)
class Literal:
    text: str
    quoted: bool = False


@dataclass(slots=True)
class Parameter:
    name: str
    quoted: bool
    prefix: str = ""
    """`#` for the length, `!` for indirection or an array's keys."""
    subscript: "Word | None" = None
    operator: str = ""
    operands: tuple["Word", ...] = ()


@dataclass(slots=True)
class Substitution:
    body: "Node"
    quoted: bool


@dataclass(slots=True)
class ProcessSubstitution:
    body: "Node"
    readable: bool


@dataclass(slots=True)
class Arithmetic:
    expression: "Word"
    quoted: bool


Part: TypeAlias = Literal | Parameter | Substitution | ProcessSubstitution | Arithmetic


@dataclass(slots=True)
class Word:
    parts: list[Part]
    offset: int

    @property
    def bare(self) -> str | None:
        """The text of a word that has no quoting and no expansion."""
        match self.parts:
            case [Literal(text, False)]:
                return text
        return None


@dataclass(slots=True)
class Assignment:
    name: str
    value: Word | list[Word]
    append: bool = False
    subscript: Word | None = None


@dataclass(slots=True)
class Redirect:
    descriptor: int
    operator: str
    target: Word
    """A file, a descriptor, or the body of a here-document."""


@dataclass(slots=True)
class Simple:
    assignments: list[Assignment]
    words: list[Word | Assignment]
    """Assignments stand here only as operands of `export`, `local` and their kin."""
    redirects: list[Redirect]
    offset: int


@dataclass(slots=True)
class Pipeline:
    commands: list["Node"]
    negated: bool


@dataclass(slots=True)
class AndOr:
    commands: list["Node"]
    operators: list[str]


@dataclass(slots=True)
class Sequence:
    commands: list["Node"]


@dataclass(slots=True)
class Subshell:
    body: "Node"
    background: bool = False


@dataclass(slots=True)
class If:
    condition: "Node"
    then: "Node"
    otherwise: "Node | None"


@dataclass(slots=True)
class While:
    condition: "Node"
    body: "Node"
    until: bool = False
    step: "Node | None" = None
    """The third clause of bash's `for ((;;))`."""


@dataclass(slots=True)
class For:
    name: str
    words: list[Word] | None
    body: "Node"


@dataclass(slots=True)
class CaseArm:
    patterns: list[Word]
    body: "Node"
    terminator: str


@dataclass(slots=True)
class Case:
    subject: Word
    arms: list[CaseArm]


@dataclass(slots=True)
class FunctionDefinition:
    name: str
    body: "Node"


@dataclass(slots=True)
class Redirected:
    body: "Node"
    redirects: list[Redirect]


@dataclass(slots=True)
class Conditional:
    """bash's `[[ … ]]`, as its words and operators."""

    words: list[Word]


@dataclass(slots=True)
class ArithmeticCommand:
    expression: Word


@dataclass(slots=True)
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
