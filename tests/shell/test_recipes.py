from imagegen.shell.recipes import Recipes

# GNU make runs both recipes for `all`: the prerequisites of a target's rules add up.
SPLIT = "all: one\nall: two\none:\n\techo first\ntwo:\n\techo second\nthree:\n\techo third\n"


def test_every_rule_of_a_target_leads_on():
    for text in ("".join(Recipes(SPLIT).commands_of([])), Recipes(SPLIT).reached_by({"all"})):
        assert [word in text for word in ("first", "second", "third")] == [True, True, False]
