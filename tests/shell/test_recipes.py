from imagegen.shell.recipes import Recipes

# GNU make runs both recipes for `all`: the prerequisites of a target's rules add up.
SPLIT = "all: one\nall: two\none:\n\techo first\ntwo:\n\techo second\nthree:\n\techo third\n"


def test_every_rule_of_a_target_leads_on():
    for text in ("".join(Recipes(SPLIT).commands_of([])), Recipes(SPLIT).reached_by({"all"})):
        assert [word in text for word in ("first", "second", "third")] == [True, True, False]


def test_a_comment_leads_nowhere_and_both_ways_of_a_condition_do():
    text = (
        "a:\nifdef X\n\techo $(ONE)\nelse\n\techo two\nendif\n# Run make b.\nb:\n\techo other\nONE := one\n"
    )
    for reached in ("".join(Recipes(text).commands_of(["a"])), Recipes(text).reached_by({"a"})):
        assert [word in reached for word in ("one", "two", "other")] == [True, True, False]
