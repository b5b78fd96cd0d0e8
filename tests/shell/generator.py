"""Random scripts in the idioms of real Dockerfiles. They touch only files in their own folder."""

import random

TEXTS = [
    "12.4.1",
    "2.21.5-1+cuda12.4",
    "libnccl2",
    "a b  c",
    " x:y::z ",
    "",
    "Ubuntu22.04",
    "*",
    "7",
    "a\\nb",
    "-n",
    "0",
]
NAMES = ["a", "b", "c", "CUDA_VERSION", "EMPTY", "unset", "1", "2"]
PATTERNS = [".*", "*.", "*-", "-*", "[0-9]", "?", "*[a-z]", "12", "+*", "[!0-9]*", "*", "' '"]
DEFAULTS = ["d", "d e", "$b", '"$b"', ""]
DELIMITERS = ["E", "'E'"]
SEPARATORS = [".", "' '", "': '"]
FILTERS = r"""
cut -d. -f1
cut -d. -f1,2
cut -d- -f2-
cut -c2-4
cut -s -d: -f-2
cut -d' ' -f2
tr . -
tr -d .
tr a-z A-Z
tr -s ' '
tr '[:upper:]' '[:lower:]'
tr -cd 0-9
tr ' ' '\n'
grep -o '[0-9]\+'
grep -E '^[a-z]+[0-9]?$'
grep -v a
grep -c .
grep -iw ubuntu22
grep -F .
grep -oP 'cuda\K[0-9.]+'
grep -qx 7
grep -oE '[0-9]+(\.[0-9]+)?'
grep -m1 -e x -e 2
sed 's/\./-/g'
sed -E 's/([0-9]+)\.([0-9]+).*/\1-\2/'
sed -n '/a/p'
sed 's/x*/-/g'
sed '1d'
sed -e 's|.$||' -e 's/^/[&/'
sed 's/[.]/_/2'
sed '/^$/d;y/ab/ba/'
sed '$a end'
sed '1,2{s/./X/;p}'
sed 's/\(.*\)-\(.*\)/\2 \1/'
sed '2q'
sed '/2/!s/^/#/'
sed '1i top'
sed 's/[[:space:]]\+/,/g'
awk -F. '{print $1"-"$2}'
awk '{print $NF, NF}'
awk -F'[.-]' '$1 >= 7 {print $2}'
awk 'NR==1'
awk -F. '{printf "%s%s", $1, $2}'
awk -v OFS=_ '/a/ {print tolower($1), $2; exit}'
awk 'END {print NR}'
head -n1
tail -1
head -c 3
tail -n +2
sort -u
sort -r
wc -l
rev
uniq
cat
tee f
xargs
xargs -n1 echo pkg
xargs -r printf '<%s>'
xargs -I{} echo {}-dev
paste -sd,
""".strip().splitlines()


class Scripts:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.bashisms = 0

    def script(self, shell):
        # A few of bash's forms go to dash too, which must refuse or misread them as the real one does.
        self.bashisms = 0.25 if shell == "bash" else self.random.choice([0, 0, 0.05])
        start = [
            "set -- 'p q' r",
            "a=1.2.3",
            "b='x y'",
            "touch f",
            self.pick("set -e", "set -u", ":", ":", ":"),
        ]
        return "\n".join([*start, *(self.command(2) for _ in range(self.random.randint(2, 5)))])

    def pick(self, *choices):
        choice = self.random.choice(choices)
        return choice() if callable(choice) else choice

    def for_bash(self):
        return self.random.random() < self.bashisms

    def parameter(self, depth):
        name, pattern = self.pick(*NAMES), self.pick(*PATTERNS)
        if self.for_bash():
            return self.pick(
                f"${{{name}{self.pick('/', '//', '/#', '/%')}{pattern}/{self.pick('', '-', '$a')}}}",
                f"${{{name}:{self.pick('1', '0:2', ' -2', '1:1')}}}",
                f"${{{name}{self.pick('^^', ',,', '^')}}}",
                f"${{list[{self.pick('@', '*', '0', '1')}]}}",
            )
        return self.pick(
            f"${name}",
            f"${{{name}}}",
            f"${{#{name}}}",
            f"${{{name}{self.pick('#', '##', '%', '%%')}{pattern}}}",
            lambda: f"${{{name}{self.pick(':-', '-', ':+', '+')}{self.pick(*DEFAULTS)}}}",
            self.pick("$@", "$*", "$#"),
            lambda: f"$(({self.number(2)}))",
            lambda: f"$({self.pipeline(depth - 1)})" if depth > 0 else "`echo $a`",
        )

    def number(self, depth):
        if depth == 0:
            return self.pick("0", "1", "12", "010", "0x1f", "${#a}", "${a%%.*}0", "n", "(-7)")
        operator = self.pick("+", "-", "*", "/", "%", "<", ">=", "==", "&&", "||", "&", "? 3 :")
        return f"{self.number(depth - 1)} {operator} {self.pick('2', lambda: f'({self.number(depth - 1)})')}"

    def word(self, depth):
        if self.for_bash() and self.random.random() < 0.3:
            return self.pick("lib{a,b}-dev", "{1..3}", "$'a\\tb'", "x{,-y}")
        pieces = [
            self.pick(
                lambda: f"'{self.pick(*TEXTS)}'",
                lambda: self.parameter(depth),
                lambda: f'"{self.parameter(depth)}"',
                lambda: f'"v {self.parameter(depth)}\\$\\x"',
                self.pick("pkg-", "=", "\\ ", "f*", "12"),
            )
            for _ in range(self.random.randint(1, 2))
        ]
        return "".join(pieces)

    def words(self, depth):
        return " ".join(self.word(depth) for _ in range(self.random.randint(1, 3)))

    def pipeline(self, depth):
        source = self.pick(
            "echo", "echo", "printf '%s\\n'", "printf '[%s]'", "echo -n", "echo -e", "printf '%b-%5s\\n'"
        )
        filters = [self.pick(*FILTERS) for _ in range(self.random.randint(0, 2))]
        return " | ".join([f"{source} {self.words(depth)}", *filters])

    def condition(self):
        one, other = f'"{self.parameter(0)}"', f"'{self.pick(*TEXTS)}'"
        if self.for_bash():
            return self.pick(
                f"[[ {one} == {self.pick(*PATTERNS)} ]]",
                f"[[ {one} =~ ^([0-9]+)\\.(.*)$ && -n $a ]]",
                f"[ {one} == {other} ]",
                lambda: f"(( {self.number(1)} ))",
            )
        return self.pick(
            f"[ {one} {self.pick('=', '!=')} {other} ]",
            f"test {self.pick('-z', '-n', '! -z')} {one}",
            f"[ ${{CUDA_VERSION%%.*}} {self.pick('-ge', '-lt', '-eq')} {self.pick('11', '12', '$unset')} ]",
            f"[ {self.pick('-f', '-d', '-e', '-s', '! -e')} {self.pick('f', 'g', 'sub')} ]",
            f"[ -n {one} {self.pick('-a', '-o')} -z {other} ]",
            f"echo {one} | grep -q 1",
            self.pick("true", "false", "! true", "! false"),
        )

    def command(self, depth):
        simple = [
            lambda: self.pipeline(1),
            lambda: f"printf '<%s>' {self.words(1)}",
            lambda: f"{self.pick('a', 'b', 'c', 'export c')}={self.word(1)}",
            lambda: f"echo {self.words(0)} {self.pick('>', '>>')} {self.pick('f', 'g')}; cat f",
            lambda: f'cat <<{self.pick(*DELIMITERS)}\nv ${{a}} \\$b "{self.parameter(0)}"\nE\n:',
            lambda: f'echo {self.word(0)} | {{ IFS={self.pick(*SEPARATORS)} read -r a c; echo "$a|$c"; }}',
            self.condition,
            self.pick(
                "mkdir -p sub",
                "rm -f g",
                "unset b",
                "IFS=:",
                "cp f g",
                "shift",
                "eval 'c=$a'",
                "sh -c 'echo $c'",
            ),
        ]
        if self.for_bash():
            return self.pick(
                lambda: f"list{self.pick('', '+')}=({self.words(0)})",
                lambda: f"cat <<< {self.word(0)}",
                lambda: f"a+={self.word(0)}",
                "set -o pipefail",
                "for ((i = 0; i < 2; i++)); do echo $i; done",
            )
        if depth == 0:
            return self.pick(*simple)

        def inner():
            return self.command(depth - 1)

        return self.pick(
            *simple,
            lambda: f"{self.condition()} {self.pick('&&', '||')} {inner()}",
            lambda: f"{inner()} && {inner()} || {inner()}",
            lambda: (
                f"if {self.condition()}; then {inner()}; "
                f"elif {self.condition()}; then {inner()}; else {inner()}; fi"
            ),
            lambda: (
                f"for c in {self.words(0)}; do {inner()}; "
                f"{self.pick(':', 'break', 'continue')}; echo $c; done"
            ),
            lambda: (
                f"case {self.word(0)} in {self.pick(*PATTERNS)}|7) {inner()};; "
                f"*.*) echo dot;; *) {inner()};; esac"
            ),
            lambda: f"( {inner()}; {self.pick(inner, 'exit 3')} ); echo $a",
            lambda: f"{{ {inner()}; {inner()}; }} 2>/dev/null",
            lambda: (
                f"f{depth}() {{ local a=in; {inner()}; "
                f"{self.pick(':', 'return 1')}; }}; f{depth} {self.words(0)}"
            ),
            lambda: f"n=0; while [ $n -lt 2 ]; do n=$((n + 1)); {self.pipeline(0)}; done",
            lambda: f"printf '%s\\n' {self.words(0)} | while read c; do echo \"($c)\"; done",
        )
