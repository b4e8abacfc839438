import pytest

from tests.rulesets.hh3.titans.engines import (
    ARMS,
    CANNON,
    DEFENSOR,
    HEAD,
    LEGS,
    cripple,
    explode,
    hull_points,
    move,
    stage,
)
from tests.rulesets.hh3.troops import ordinatus, squad, titan, together
from wartable.engine import events
from wartable.rulesets.hh3.titan_profiles import Part
from wartable.rulesets.hh3.titans import condition, sabotage, shields
from wartable.rulesets.hh3.titans.manoeuvres import manoeuvres
from wartable.rulesets.hh3.titans.swarm import EFFECT_RULE, RULE, difficulty, may_swarm, swarm_assault, swarm_forecast
from wartable.rulesets.hh3.titans.swarm_effects import sabotages
from wartable.rulesets.hh3.titans.terms import UNSTEADY, Fate

AT_ITS_FEET = 23.5, 21
SHIELDED = titan(CANNON, rules=["Titan Void Shield Array (2)"])


def surround(scene, engine=SHIELDED, swarm=None, *others):
    """It is the turn of the swarm's player."""
    pieces = stage(scene, engine, (swarm or squad(5), AT_ITS_FEET), *others)
    scene.next_turn()
    return pieces


def swarm(scene, troops, engine, part, effect):
    """It succeeds, and nobody is hurt."""
    scene.answer(RULE, f"{part}: Inflict Damage").answer(EFFECT_RULE, effect)
    scene.dice(intelligence=[1, 1, 1], cool=[1, 1], hits=[1], wound=[1, 1])
    scene.run(swarm_assault(scene.battle, troops.unit, engine.unit))


@pytest.mark.rule("hh3.swarm-assault.roll-for-effect")
@pytest.mark.parametrize(
    ("troops", "may"),
    [
        (squad(), True),
        (squad(kind="Paragon", W=9), True),
        (squad(kind="Paragon", W=10), False),
        (squad(M=0), False),
        (together(squad(), squad(kind="Automata")), False),
    ],
)
def test_only_infantry_and_paragons_swarm_and_only_if_they_fight_nothing_but_titans(scene, troops, may):
    reaver, troops = surround(scene, titan(), troops)

    assert may_swarm(scene.battle, troops.unit, [reaver.unit]) is may
    assert not may_swarm(scene.battle, troops.unit, [reaver.unit, troops.unit])


@pytest.mark.rule("hh3.swarm-assault.roll-for-effect")
@pytest.mark.parametrize(
    ("crew", "troops", "modifiers"),
    [
        ("Senioris", squad(), [4, 3, 3, 0]),
        ("Minoris", squad(kind="Infantry (Light)"), [2, 1, 1, -2]),
        ("Majoris", together(squad(), squad(kind="Infantry (Heavy)", M=4)), [9, 8, 8, 5]),
        ("Ultima", squad(kind="Infantry (Antigrav)"), [4, 3, 3, 2]),
    ],
)
def test_the_modifiers_to_the_roll_for_effect(scene, crew, troops, modifiers):
    reaver, troops = surround(scene, titan(traits=[crew]), troops)

    assert [difficulty(scene.battle, troops.unit, reaver.unit, part) for part in list(Part)[:4]] == modifiers


@pytest.mark.rule("hh3.swarm-assault.roll-for-effect", "hh3.swarm-assault.mitigate-cost")
def test_a_swarm_that_is_out_to_do_damage_rolls_three_dice_for_it_and_pays_dearly_if_it_loses_its_cool(scene):
    reaver, troops = surround(scene, swarm=squad(5, W=2))
    scene.answer(RULE, "Arms: Inflict Damage").dice(intelligence=[6, 2, 3], cool=[4, 4], hits=[2], wound=[2, 2, 2])

    has_won = scene.run(swarm_assault(scene.battle, troops.unit, reaver.unit))

    assert scene.events(events.Tested, rule="Intelligence Check", faces=(2, 3), against=4, passed=False)
    assert (has_won, len(troops), reaver.unit.statuses) == (False, 2, {})


@pytest.mark.rule("hh3.swarm-assault.mitigate-cost")
def test_a_swarm_that_keeps_its_cool_has_its_armour_saves_and_wins(scene):
    reaver, troops = surround(scene, swarm=squad(5, W=2))
    scene.answer(RULE, "Legs: Escape Harm").dice(
        intelligence=[6, 6], cool=[6, 3, 4], hits=[1], wound=[2, 2], save=[3, 2]
    )

    assert scene.run(swarm_assault(scene.battle, troops.unit, reaver.unit))
    assert sum(troops.wounds) == 9


@pytest.mark.rule("hh3.swarm-assault.strip-the-armour")
def test_stripped_armour_is_exposed_until_the_end_of_the_titans_next_turn(scene):
    reaver, troops = surround(scene)

    swarm(scene, troops, reaver, HEAD, "Strip")

    scene.next_turn()
    assert [condition.armour(scene.battle, reaver.unit, part) for part in (HEAD, ARMS)] == [12, 14]
    scene.next_turn()
    assert condition.armour(scene.battle, reaver.unit, HEAD) == 14


@pytest.mark.rule("hh3.swarm-assault.cut-the-hydraulics")
def test_a_second_swarm_cannot_cut_the_hydraulics(scene):
    reaver, first, second = surround(scene, SHIELDED, None, (squad(), (16.5, 24)))

    swarm(scene, first, reaver, LEGS, "Cut the Hydraulics")
    swarm(scene, second, reaver, LEGS, "Jam")

    assert reaver.has(UNSTEADY)
    assert "Cut the Hydraulics" not in scene.offered(EFFECT_RULE)


@pytest.mark.rule("hh3.swarm-assault.cut-the-hydraulics")
def test_a_swarm_fells_a_titan_that_damage_has_made_unsteady(scene):
    reaver, troops = surround(scene, swarm=squad())
    cripple(scene, reaver, LEGS)
    explode(scene, reaver, LEGS)
    assert swarm_forecast(scene.battle, troops.unit, reaver.unit).gain > 1000

    scene.run(swarm_assault(scene.dice(intelligence=[1, 1, 1], wound=[2], save=[1]).battle, troops.unit, reaver.unit))

    assert (condition.fate(reaver.unit), len(reaver), len(troops)) == (Fate.TITAN_FALL, 0, 0)


@pytest.mark.rule("hh3.swarm-assault.jam-the-actuators")
def test_jammed_actuators_hold_a_titan_for_its_next_turn(scene):
    reaver, troops = surround(scene)

    swarm(scene, troops, reaver, LEGS, "Jam")

    scene.next_turn()
    assert not manoeuvres(scene.battle, reaver.unit)
    scene.next_turn()
    assert manoeuvres(scene.battle, reaver.unit)


@pytest.mark.rule("hh3.swarm-assault.spike-the-guns", "hh3.ordinatus.swarm-assault")
@pytest.mark.parametrize(
    ("engine", "part", "face", "left"),
    [
        (SHIELDED, ARMS, 6, [10, 12, 5, 12]),
        (SHIELDED, ARMS, 2, [10, 12, 10, 12]),
        (ordinatus(CANNON), Part.GUN, 1, [7, 14]),
    ],
)
def test_a_spiked_gun_may_hit_its_own_engine_the_next_time_that_it_fires(scene, engine, part, face, left):
    engine, troops = surround(scene, engine)
    (weapon,) = scene.battle.profiles[0].weapons
    swarm(scene, troops, engine, part, "Spike")
    scene.dice(sabotage=[face], penetration=[6] * (face != 2))

    backfired = [scene.run(sabotage.backfires(scene.battle, 0, weapon, weapon.modes[0])) for _ in range(2)]

    assert (backfired, hull_points(engine)) == ([face != 2, False], left)


@pytest.mark.rule("hh3.swarm-assault.smash-the-shield-emitters")
def test_each_smashing_of_the_emitters_weakens_the_shields_down_to_10(scene):
    reaver, troops = surround(scene)

    armour = []
    for _ in range(3):
        swarm(scene, troops, reaver, Part.CARAPACE, "Smash")
        armour.append(shields.shield_armour(scene.battle, reaver.unit))

    assert armour == [12, 11, 10]
    assert not [it for it in sabotages(scene.battle, troops.unit, reaver.unit, Part.CARAPACE) if "Smash" in it.label]


@pytest.mark.rule("hh3.swarm-assault.cut-power-conduits")
def test_with_its_conduits_cut_a_titan_that_moves_in_its_next_turn_cannot_fire_strategic_weapons(scene):
    reaver, troops = surround(scene, titan(CANNON, DEFENSOR))
    swarm(scene, troops, reaver, Part.CARAPACE, "Conduits")

    def silenced():
        return [condition.silenced_by(scene.battle, 0, weapon) for weapon in scene.battle.profiles[0].weapons]

    scene.next_turn()
    assert silenced() == ["", ""]
    move(scene, reaver, (15, 24))
    assert silenced() == ["Cut Power Conduits", ""]

    scene.next_turn()
    scene.next_turn()
    move(scene, reaver, (10, 24))
    assert silenced() == ["", ""]


@pytest.mark.rule("hh3.swarm-assault.foul-the-auspex")
@pytest.mark.parametrize(("face", "player", "x"), [(6, 1, 5), (3, 0, 20)])
def test_the_enemy_may_move_a_titan_whose_auspex_is_fouled(scene, face, player, x):
    reaver, troops = surround(scene)
    swarm(scene, troops, reaver, HEAD, "Foul")
    scene.next_turn()

    move(scene.dice(sabotage=[face]), reaver)

    assert next(each for each in scene.asked if hasattr(each, "allowance")).player == player
    assert reaver.positions[0].point == (x, 24)


@pytest.mark.rule("hh3.swarm-assault.foul-the-auspex")
def test_the_enemy_may_turn_a_fouled_titans_guns_on_any_unit_within_12_inches_of_its_target(scene):
    friends = [(squad(name="Near"), (60, 36.9)), (squad(name="Far"), (60, 10))]
    reaver, near, _, troops, target = stage(
        scene, SHIELDED, (squad(5), AT_ITS_FEET), (squad(), (60, 24)), friends=friends
    )
    swarm(scene, troops, reaver, HEAD, "Foul")

    chosen = scene.run(sabotage.misdirected(scene.dice(sabotage=[1]).battle, reaver.unit, target.unit))

    assert (chosen, scene.asked[-1].player) == (near.unit, 1)
    assert scene.offered(sabotage.FOUL_THE_AUSPEX) == ["Near", "Squad"]


@pytest.mark.rule("hh3.ordinatus.swarm-assault")
def test_an_ordinatus_is_open_to_only_four_effects(scene):
    engine, troops = surround(scene, ordinatus(CANNON))
    parts = Part.CARRIAGE, Part.GUN

    effects = {each.label.split()[0] for it in parts for each in sabotages(scene.battle, troops.unit, engine.unit, it)}

    assert [difficulty(scene.battle, troops.unit, engine.unit, part) for part in parts] == [0, 2]
    assert effects == {"Strip", "Jam", "Spike", "Cut"}
