"""The characters that an edit changes."""

import random

import pytest

from imagegen.findings import Edit
from imagegen.fix.splices import Page, spliced


def edited(text, line, word, new, action="replace"):
    return [spliced(text, [choice]) for choice in Page(text).choices(Edit("f", line, word, new, action))]


@pytest.mark.parametrize(
    ("text", "line", "left"),
    [
        ("RUN x a b c\n", 1, "RUN x a c\n"),
        ('RUN x a "b"\r\n', 1, "RUN x a\r\n"),
        ("RUN x \\\n  b \\\n  c\n", 2, "RUN x \\\n  c\n"),
        ("RUN x a \\\r\n  b\r\nUSER c\r\n", 2, "RUN x a\r\nUSER c\r\n"),
        ("RUN x a \\\n  b && c\n", 2, "RUN x a \\\n  && c\n"),
        ('RUN ["x", "b", "c"]\n', 1, 'RUN ["x", "c"]\n'),
        ("a\nb\nc\n", 2, "a\nc\n"),
        ("RUN x b-dev lib-b b  # b\n", 1, "RUN x b-dev lib-b  # b\n"),
    ],
)
def test_a_dropped_word_leaves_a_sound_line(text, line, left):
    assert edited(text, line, "b", "") == [left]


def test_a_variable_that_holds_a_list_is_not_dropped_for_one_of_its_words():
    assert edited("RUN x $LIST\n", 1, "b", "") == edited('RUN x "$LIST"\n', 1, "b", "") == []


@pytest.mark.parametrize(
    ("text", "word", "new", "result"),
    [
        ("pip install 'torch>=2,<3'", "torch>=2,<3", "torch==2.4.0", "pip install 'torch==2.4.0'"),
        ("torch==9 ; os_name == 'posix'", "torch==9 ; os_name == 'posix'", "torch==2", "torch==2"),
        ("x a=1+cuda${CUDA}", "a=1+cuda12.4", "a=2+cuda12.4", "x a=2+cuda${CUDA}"),
        ("x a-${M}=1.12", "a-12=1.12", "a-12=2-12", "x a-${M}=2-12"),
    ],
)
def test_a_new_word_keeps_the_old_ones_quotes_and_variables(text, word, new, result):
    assert edited(text, 1, word, new) == [result]


@pytest.mark.parametrize(
    ("text", "result"),
    [
        ("sudo apt-get install a", "sudo U\nsudo apt-get install a"),
        ("RUN sh -c 'apt-get install a'", "RUN sh -c 'U && apt-get install a'"),
        ("RUN x || (apt-get install a)", "RUN x || (U && apt-get install a)"),
        ("RUN if x; then apt-get install a; fi", "RUN if x; then U && apt-get install a; fi"),
        ("RUN A=$(x; y) apt-get install a", "RUN U && A=$(x; y) apt-get install a"),
        ("x &&\n  apt-get install a", "x &&\n  U && apt-get install a"),
        ("RUN x || apt-get install a", None),
        ('RUN ["apt-get", "install", "a"]', None),
    ],
)
def test_a_command_is_put_first_only_where_the_script_keeps_its_meaning(text, result):
    assert edited(text, text.count("\n") + 1, "install", "U", "first") == [result] * bool(result)


def test_no_text_makes_an_edit_raise():
    chance = random.Random(1)
    pieces = [
        "a",
        "b=1",
        " ",
        " ",
        "\n",
        "\\\n",
        '"',
        "'",
        "$V",
        "${V}",
        "$(",
        ")",
        "#",
        "&&",
        "[",
        ",",
        "RUN ",
    ]
    results = []
    for _ in range(2000):
        text, action = "".join(chance.choices(pieces, k=8)), chance.choice(["replace", "after", "first"])
        results += edited(
            text, chance.randint(1, 2), chance.choice(["a", "b=1"]), chance.choice(["", "c"]), action
        )
    assert len(results) > 500
