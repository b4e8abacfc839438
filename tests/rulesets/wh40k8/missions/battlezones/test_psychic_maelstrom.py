import pytest

from tests.rulesets.wh40k8.missions.battlezones.weather import under
from tests.rulesets.wh40k8.psychic.coven import psychic_phase, psyker
from tests.rulesets.wh40k8.scene import MATCHED_PLAY
from tests.rulesets.wh40k8.troops import squad
from wartable.effects.attack import Wound
from wartable.engine.events import NotApplied, Noted
from wartable.rulesets.wh40k8.attacks.defence import defence_of
from wartable.rulesets.wh40k8.missions.presence import army
from wartable.rulesets.wh40k8.profiles import Stat
from wartable.rulesets.wh40k8.psychic.phase import CHOOSE_POWER
from wartable.rulesets.wh40k8.terms import Phase

ZONE = "psychic-maelstrom"
BOLT = 'Bolt = Power (6: an enemy unit within 6": 1 mortal wound)'
TANK = squad(W=20, name="Tank")
SPAWN = squad(keywords=["WARP-BORN"], name="Chaos Spawn")
peril = pytest.mark.rule("wh40k8.battlezone.mortal-peril")


def smite(scene, terror, *others, caster=None, **dice):
    """A double 2 manifests Smite for one wound, and then brings a result of the table."""
    pieces = under(scene, ZONE, [(caster or psyker(), (20, 20))], [(TANK, (25, 20)), *others], mission=MATCHED_PLAY)
    psychic_phase(scene.dice(psychic=[2, 2], mortal_wounds=[1], terrors=[terror]).dice(**dice))
    return pieces


@pytest.mark.rule("wh40k8.battlezone.warp-overflows")
@pytest.mark.parametrize(("deny", "left"), [([1, 2], 19), ([1, 3], 20)])
def test_psykers_add_two_to_manifest_and_to_deny(scene, deny, left):
    _, foe = under(scene, ZONE, [(psyker(), (20, 20))], [(psyker(W=20, keywords=["PSYKER"]), (30, 20))])

    psychic_phase(scene.dice(psychic=[1, 2], deny=deny, mortal_wounds=[1] * (left < 20)))

    assert foe.wounds == [left]


@pytest.mark.rule("wh40k8.battlezone.psychic-amplification")
@pytest.mark.parametrize(("inches", "powers"), [(12, 2), (12.1, 1), (36, 1), (36.1, 0)])
def test_a_psyker_has_one_more_power_and_twice_the_range(scene, inches, powers):
    _, tank = under(scene, ZONE, [(psyker(BOLT), (20, 20))], [(TANK, (21 + inches, 20))])

    psychic_phase(scene.dice(psychic=[2, 3] * powers, mortal_wounds=[1] * bool(powers)))

    assert tank.wounds == [20 - powers]


@peril
def test_a_worse_fate_comes_after_the_power_and_leaves_the_enemy_a_spawn(scene):
    caster, tank, spawn = smite(scene, 1, (SPAWN, None), caster=psyker(W=6))

    assert (len(caster), tank.wounds, spawn.positions[0].point) == (0, [19], (20, 20))
    assert spawn.unit in army(scene.battle, 1)


@peril
def test_a_psyker_who_survives_a_worse_fate_leaves_none(scene):
    caster, _, spawn = smite(scene, 1, (SPAWN, None), caster=psyker(W=7))

    assert caster.wounds == [1]
    assert spawn.unit not in army(scene.battle, 1)


def test_the_players_are_told_if_no_spawn_is_left(scene):
    smite(scene, 1)

    assert "no Chaos Spawn" in str(scene.events(NotApplied))


@peril
@pytest.mark.parametrize(("wounds", "dice", "left"), [(4, [6], [1, 19]), (3, [6, 3], [0, 17])])
def test_an_overload_that_slays_wounds_those_near(scene, wounds, dice, left):
    pieces = smite(scene, 2, caster=psyker(W=wounds), mortal_wounds=dice)

    assert [each.wounds[0] for each in pieces] == left


@peril
def test_a_forgotten_power_is_never_offered_again(scene):
    smite(scene.answer(CHOOSE_POWER, "Smite", "no more", "no more"), 3, caster=psyker(BOLT))
    scene.next_turn(), scene.next_turn()

    psychic_phase(scene)

    assert [label.split()[0] for label in scene.offered(CHOOSE_POWER)] == ["Bolt", "Manifest"]


@peril
def test_a_timeslip_gives_one_more_attempt_even_at_the_same_power(scene):
    scene.answer(CHOOSE_POWER, "Smite", "Smite", "Bolt")

    _, tank = smite(scene, 4, caster=psyker(BOLT), psychic=[2, 3, 2, 3], mortal_wounds=[1])

    assert tank.wounds == [17]


@peril
@pytest.mark.parametrize(("roll", "owner"), [([3, 4], 0), ([4, 4], 1)])
def test_a_psyker_is_possessed_on_more_than_its_leadership(scene, roll, owner):
    caster, _ = smite(scene, 5, possession=roll)

    assert caster.unit.player == owner


@peril
def test_a_transformation_lasts_until_its_next_psychic_phase(scene):
    caster, _ = smite(scene, 6)
    scene.next_turn(), scene.play(Phase.PSYCHIC)
    assert scene.battle.stat(caster.models[0], Stat.S) == 10
    assert defence_of(scene.battle, caster.models[0], Wound(4, -4)).save.need == 2

    scene.next_turn(), scene.answer(CHOOSE_POWER, "no more").play(Phase.PSYCHIC)
    assert scene.battle.stat(caster.models[0], Stat.S) == 4


@peril
@pytest.mark.parametrize(("rules", "terrors"), [((), [6]), (("Ignores Perils",), [])])
def test_a_double_that_fails_brings_terrors_in_place_of_perils(scene, rules, terrors):
    caster, _ = under(scene, ZONE, [(psyker(*rules), (20, 20))], [(TANK, (25, 20))])

    psychic_phase(scene.dice(psychic=[1, 1], terrors=terrors))

    assert caster.wounds == [4]
    assert len(scene.events(Noted, rule="Transformation")) == len(terrors)
