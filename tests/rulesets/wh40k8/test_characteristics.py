import pytest

from tests.rulesets.wh40k8.troops import squad
from wartable.dice import Dice
from wartable.rulesets.wh40k8.profiles import Stat

BANNER = 'Banner = Characteristic (+1 A), for friendly [INFANTRY] units within 6"'


@pytest.mark.rule("wh40k8.core.modifying-characteristics")
def test_a_model_weakens_down_its_damage_track_and_recovers_up_it(scene):
    tank, _ = scene.face_off(squad(W=10, track={6: {}, 3: {"BS": 4}, 1: {"BS": 5}}), squad(), inches=12)
    battle, skills = scene.battle, []

    for wounds in (4, 1, 3):
        battle.wound(battle.models[0], wounds, rule="test")
        skills.append(battle.stat(tank.models[0], Stat.BS))
    battle.heal(battle.models[0], 1, rule="test")

    assert [*skills, battle.stat(tank.models[0], Stat.BS)] == [3, 4, 5, 4]


@pytest.mark.rule("wh40k8.core.modifying-characteristics")
@pytest.mark.parametrize(
    ("profile", "changes", "stat", "expected"),
    [
        ({}, ["+1 S", "x2 S"], Stat.S, Dice(plus=9)),
        ({}, ["+1 A", "+2 A"], Stat.A, Dice(plus=4)),
        ({}, ["-9 Ld"], Stat.LD, Dice(plus=1)),
        ({}, ["+1 BS"], Stat.BS, Dice(plus=2)),
        ({"WS": "-"}, ["+1 WS"], Stat.WS, None),
        ({"A": "D6"}, ["+1 A"], Stat.A, Dice(1, plus=1)),
    ],
)
def test_modifiers_add_up_after_multiples(scene, profile, changes, stat, expected):
    rules = [f"Gift {number} = Characteristic ({change})" for number, change in enumerate(changes)]
    scene.face_off(squad(rules=rules, **profile), squad(), inches=12)

    assert scene.battle.characteristic(0, stat) == expected


@pytest.mark.rule("wh40k8.core.aura-abilities")
def test_an_aura_reaches_its_bearer_and_whole_friendly_units_with_the_keyword(scene):
    friends = [squad(rules=[BANNER]), squad(2), squad(), squad(keywords=["BIKER"])]
    bearer, near, far, bikes, enemy = scene.muster(friends, [squad()])
    scene.place(bearer, (20, 20))
    scene.place(near, (27, 20), (29, 20))
    scene.place(far, (20, 27.1))
    scene.place(bikes, (18, 20))
    scene.place(enemy, (20, 17))

    assert [scene.battle.stat(model, Stat.A) for model in range(6)] == [2, 2, 2, 1, 1, 1]
