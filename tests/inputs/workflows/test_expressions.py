import pytest

from imagegen.inputs.workflows.expressions import condition, evaluate, interpolate
from imagegen.inputs.workflows.operations import ExpressionError
from imagegen.inputs.workflows.values import Partial
from imagegen.machine.marked import shown

CONTEXTS = {
    "matrix": {
        "cuda-version": "12.4",
        "n": 3.0,
        "off": False,
        "base": {"tag": "x"},
        "all": [{"v": 1}, {"v": 2}],
    },
    "secrets": Partial("secrets"),
}


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("matrix.cuda-version", "12.4"),
        ("Matrix['BASE'].tag", "x"),
        ("matrix.absent.deeper || 'other'", "other"),
        ("matrix.off && 'a' || 'b'", "b"),
        ("'false' && 'a' || 'b'", "a"),
        ("matrix.n == '3' && 'A' == 'a' && null == 0 && !(1 > 2)", True),
        ("true == 'true'", False),
        ("format('{{{0}}}-{1}', 'it''s', matrix.n)", "{it's}-3"),
        ("join(matrix.all.*.v, '+')", "1+2"),
        ("contains(fromJSON('[1, 2]'), 2) && startsWith('Abc', 'a') && endsWith('abc', 'BC')", True),
        ("fromJSON(toJSON(matrix.all))[1].v", 2),
        ("case(matrix.off, 'a', matrix.n == 3, 'b', 'c')", "b"),
        ("'set' || secrets.X", "set"),
    ],
)
def test_values(expression, value):
    assert evaluate(expression, CONTEXTS) == value


def test_an_unknown_value_spoils_only_its_place():
    text = interpolate("A=${{ matrix.n }}\nB=${{ format('v{0}}}', secrets.X || 'y') }}", CONTEXTS)
    assert shown(text) == "A=3\nB=v<secrets.X>}"
    assert condition("secrets.X == 'a'", CONTEXTS) is None
    assert condition("${{ secrets.X && false }}", CONTEXTS) is False


@pytest.mark.parametrize(
    "text",
    ["${{ 1 +", "${{ }}", "${{ nothing.x }}", "${{ f() }}", '${{ "a" }}', "${{ format('{1}', 1) }}",
     "${{ " + "(" * 5000 + " }}", "${{ " + "format('{0}{0}{0}{0}', " * 20 + "'x'" + ")" * 20 + " }}"],
    ids=lambda text: text[:20],
)  # fmt: skip
def test_refusals(text):
    with pytest.raises(ExpressionError):
        interpolate(text, CONTEXTS)


@pytest.mark.parametrize("text", ["{'a': ['x',]}", '{a: ["x"]}', '{"a": ["x"]}"'])
def test_from_json_is_as_lenient_as_githubs(text):
    assert evaluate("fromJSON(env.text).a", {"env": {"text": text}}) == ["x"]
