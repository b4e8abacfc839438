import pytest

from tests.rulesets.wh40k8.psychic.coven import in_a_row
from tests.rulesets.wh40k8.troops import squad, together
from wartable.rulesets.wh40k8.profiles import Stat

GIFT = "Gift = Characteristic (+1 A)"


def gifted(scene):
    return [model for model in range(len(scene.battle.models)) if scene.battle.stat(model, Stat.A) > 1]


@pytest.mark.rule("wh40k8.core.aura-abilities")
@pytest.mark.parametrize(
    ("reach", "models"),
    [
        ('for friendly units within 6"', [0, 1, 2, 3]),
        ('for other friendly units within 6"', [1, 2, 3]),
        ('for friendly models within 6"', [0, 1, 3]),
        ('for friendly units wholly within 6"', [0, 3]),
        ('for enemy models within 6"', [4]),
    ],
)
def test_an_aura_may_be_by_the_model_or_for_others_or_need_all_of_a_unit(scene, reach, models):
    bearer, pair, near, enemy = scene.muster([squad(rules=[f"{GIFT}, {reach}"]), squad(2), squad()], [squad(2)])
    scene.place(bearer, (20, 20))
    scene.place(pair, (26, 20), (28, 20))
    scene.place(near, (20, 26))
    scene.place(enemy, (13, 20), (11, 20))

    assert gifted(scene) == models


def test_the_bearer_of_one_aura_does_not_stand_in_for_that_of_another(scene):
    reach = 'for friendly models within 3"'
    bearers = squad(rules=[f"{GIFT}, {reach}"]), squad(rules=[f"Other = Characteristic (+1 S), {reach}"])
    giver, other, pair, _ = scene.muster([*bearers, squad(2)], [squad()])
    scene.place(giver, (20, 20))
    scene.place(other, (29, 20))
    scene.place(pair, (24, 20), (26, 20))

    assert gifted(scene) == [0, 2]


@pytest.mark.parametrize(
    ("qualifier", "models"),
    [
        ("for its unit", [0, 1]),
        ("if all its unit has it", []),
        ("with 2 or more models", [0]),
        ("with 3 or more models", []),
        ("in round 1", [0]),
        ("from round 2", []),
        ("not from round 2", [0]),
        ("while wounded", []),
        ('while within 5" of an enemy [BIKER] unit', [0]),
        ('while within 4" of an enemy [BIKER] unit', []),
        ('while within 5" of an enemy [MONSTER] unit', []),
        ('while within 5" of an enemy unit with Mob Rule', [0]),
        ('while within 5" of a friendly unit with Mob Rule', []),
        ('not while within 5" of another friendly unit', [0]),
    ],
)
def test_a_phrase_may_depend_on_its_unit_the_round_or_who_is_near(scene, qualifier, models):
    ours = together(squad(rules=[f"{GIFT}, {qualifier}"]), squad())
    in_a_row(scene, [ours], [squad(keywords=["BIKER"], rules=["Mob Rule"])], [0, 6])

    assert gifted(scene) == models
