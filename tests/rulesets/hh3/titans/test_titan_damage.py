import pytest

from tests.rulesets.hh3.titans.engines import (
    ARMS,
    BOTH_ARMS,
    CANNON,
    CARAPACE,
    CARRIAGE,
    DEFENSOR,
    GUN,
    HEAD,
    HEAVY_HIT,
    LEGS,
    cripple,
    explode,
    hull_points,
    stage,
    strike,
)
from tests.rulesets.hh3.troops import REAVER, ordinatus, squad, titan
from wartable.engine.events import Rolled
from wartable.rulesets.hh3.attacks.aim import Aim, Blow
from wartable.rulesets.hh3.attacks.attack_data import attack_of
from wartable.rulesets.hh3.attacks.hazards import inflict
from wartable.rulesets.hh3.profiles import Stat
from wartable.rulesets.hh3.terms import MOVED, Act, Phase, fired_from
from wartable.rulesets.hh3.titan_profiles import TitanProfile
from wartable.rulesets.hh3.titans import condition
from wartable.rulesets.hh3.titans.tables import Result, Strike, critical_result, critical_roll
from wartable.rulesets.hh3.titans.terms import SPLIT_FIRE, STRUCTURAL_DAMAGE

GLANCE = Strike(10, 5, is_glancing=True)


def burn_out(scene, engine, part, times=1):
    for _ in range(times):
        strike(scene.dice(titan_damage=[5]), engine, part, GLANCE)


def skill_of(engine, part):
    return engine.battle.stat(engine.models[0], Stat.BS, frozenset({fired_from(part)}))


def shot(engine, weapon, target, part=ARMS):
    return attack_of(engine.battle, engine.models[0], weapon.modes[0], Aim(target.id), frozenset({fired_from(part)}))


@pytest.mark.rule("hh3.titan.profiles", "hh3.titan.damage")
def test_damage_stays_in_its_profile_and_goes_to_the_legs_if_it_names_none(scene):
    reaver, _ = stage(scene)

    strike(scene, reaver, HEAD, Strike(12, 14))
    strike(scene, reaver, None, Strike(12, 3))

    assert hull_points(reaver) == [0, 12, 10, 9]
    assert reaver.wounds == [31]


@pytest.mark.rule("hh3.titan.profiles", "hh3.titan.damage")
def test_the_hit_after_the_one_that_cripples_meets_the_exposed_armour(scene):
    reaver, _ = stage(scene)
    scene.dice(penetration=[4, 6, 4], titan_damage=[1], critical_damage=[1])

    scene.run(inflict(scene.battle, Aim(reaver.id, part=HEAD), Blow(10, 2, 9), 3, rule="Test"))

    assert hull_points(reaver)[0] == 0
    assert scene.events(Rolled, purpose="critical damage")[0].modifier == 9


def test_a_titan_with_no_hull_points_left_still_stands(scene):
    reaver, _ = stage(scene)

    cripple(scene, reaver, *REAVER)

    assert (reaver.wounds, len(reaver), scene.battle.standing(reaver.unit)) == ([0], 1, reaver.models)


@pytest.mark.rule("hh3.titan.damage-table")
@pytest.mark.parametrize(("face", "left", "skill"), [(4, 9, 4), (5, 10, 3)])
def test_a_glance_scars_the_armour_or_burns_out_a_system(scene, face, left, skill):
    reaver, _ = stage(scene)

    strike(scene.dice(titan_damage=[face]), reaver, ARMS, GLANCE)

    assert hull_points(reaver)[2] == left
    assert [skill_of(reaver, part) for part in (ARMS, CARAPACE)] == [skill, 4]


@pytest.mark.rule("hh3.titan.damage-table")
def test_burnouts_add_up_but_leave_at_least_1(scene):
    reaver, _ = stage(scene)

    burn_out(scene, reaver, LEGS, 2)
    burn_out(scene, reaver, CARAPACE, 5)
    burn_out(scene, reaver, HEAD)

    assert condition.movement(scene.battle, reaver.unit) == 11
    assert skill_of(reaver, CARAPACE) == 1
    assert scene.battle.forbids(reaver.unit, SPLIT_FIRE) == "Head Burnout"


@pytest.mark.rule("hh3.titan.damage-table")
def test_each_burnout_lasts_until_the_end_of_its_owners_next_turn(scene):
    reaver, _ = stage(scene)
    scene.next_turn()
    burn_out(scene, reaver, LEGS)
    scene.next_turn()
    burn_out(scene, reaver, LEGS)

    speeds = []
    for _ in range(4):
        scene.play(Phase.START)
        speeds.append(condition.movement(scene.battle, reaver.unit))
        scene.next_turn()

    assert speeds == [11, 13, 13, 15]


@pytest.mark.rule("hh3.titan.damage-table")
def test_a_carapace_with_no_guns_is_scarred_in_place_of_a_burnout(scene):
    warhound, _ = stage(scene, titan(parts=REAVER | {CARAPACE: TitanProfile(14, 12, 10)}))

    burn_out(scene, warhound, CARAPACE)

    assert hull_points(warhound)[1] == 9


@pytest.mark.rule("hh3.titan.head-crippled")
def test_with_its_head_crippled_a_titan_moves_or_shoots(scene):
    reaver, _ = stage(scene)
    cripple(scene, reaver, HEAD)
    assert not scene.battle.forbids(reaver.unit, Act.SHOOT)

    scene.battle.note(reaver.unit, MOVED)

    assert scene.battle.forbids(reaver.unit, Act.SHOOT) == "Head Crippled"


@pytest.mark.rule("hh3.titan.carapace-crippled", "hh3.titan.reactor-cascade")
def test_a_crippled_carapace_weakens_strategic_weapons_and_each_cascade_more_so(scene):
    reaver, enemy = stage(scene, titan(CANNON, DEFENSOR))

    cripple(scene, reaver, CARAPACE)
    assert shot(reaver, CANNON, enemy).strength == 9
    explode(scene.dice(reactor=[5]), reaver, CARAPACE)

    assert [shot(reaver, each, enemy).strength for each in (CANNON, DEFENSOR)] == [8, 6]
    assert "Carapace Crippled" in [each.rule for each in scene.battle.in_force(reaver.models[0], Act.REACT)]


@pytest.mark.rule("hh3.titan.arms-crippled")
def test_crippled_arms_fire_snap_shots_and_the_carapace_does_not(scene):
    reaver, enemy = stage(scene, titan(CANNON))

    cripple(scene, reaver, ARMS)

    assert [shot(reaver, CANNON, enemy, part).snap for part in (ARMS, CARAPACE)] == [True, False]


@pytest.mark.rule("hh3.titan.critical-damage-table")
@pytest.mark.parametrize(
    ("hit", "roll"),
    [
        (Strike(8, 6, breaks_armour=True), (1, 1)),
        (Strike(9, 6), (1, 6)),
        (Strike(10, 6, breaks_armour=True), (1, 7)),
        (Strike(11, 6, is_glancing=True), (2, 5)),
        (Strike(9, 1, is_glancing=True), (1, 1)),
    ],
)
def test_the_critical_roll_follows_the_strength_and_damage_of_the_hit(hit, roll):
    assert critical_roll(hit) == roll


@pytest.mark.rule("hh3.titan.critical-damage-table")
def test_the_rows_of_the_critical_table():
    rows = Result.SUPERFICIAL_DAMAGE, Result.STRUCTURAL_DAMAGE, Result.SECONDARY_EXPLOSIONS, Result.REACTOR_FAILURE

    assert [rows.index(critical_result(total)) for total in (4, 5, 6, 7, 19, 20)] == [0, 1, 1, 2, 2, 3]


@pytest.mark.rule("hh3.titan.critical-damage-table")
def test_structural_damage_adds_to_later_rolls_on_any_profile(scene):
    reaver, _ = stage(scene)
    cripple(scene, reaver, HEAD, LEGS)

    strike(scene.dice(critical_damage=[4]), reaver, HEAD, Strike(8, 3))
    strike(scene.dice(critical_damage=[1, 2]), reaver, LEGS, Strike(12, 1))

    assert [roll.total for roll in scene.events(Rolled, purpose="critical damage")] == [5, 4]


@pytest.mark.rule("hh3.titan.weapon-break")
def test_a_weapon_break_takes_the_nearer_arm_and_a_second_is_structural(scene):
    reaver, to_its_right = stage(scene, titan(*BOTH_ARMS, DEFENSOR), (squad(), (40, 10)))
    cripple(scene, reaver, ARMS)

    explode(scene, reaver, ARMS, to_its_right)
    explode(scene, reaver, ARMS, to_its_right)

    silenced = [condition.silenced_by(scene.battle, 0, each) for each in scene.battle.profiles[0].weapons]
    assert silenced == ["", "Weapon Break", ""]
    assert STRUCTURAL_DAMAGE.of(reaver.unit) == 1


@pytest.mark.rule("hh3.titan.weapon-break")
def test_the_titans_player_chooses_the_arm_if_the_attacker_is_dead_ahead(scene):
    reaver, ahead = stage(scene, titan(*BOTH_ARMS), (squad(), (40, 24)))
    cripple(scene, reaver, ARMS)

    explode(scene.answer("Weapon Break", "right"), reaver, ARMS, ahead)

    assert scene.asked[-1].player == 0
    assert [condition.is_broken(reaver.unit, each) for each in scene.battle.profiles[0].weapons] == [False, True]


@pytest.mark.rule("hh3.ordinatus.damage")
def test_an_ordinatus_has_burnouts_of_its_own(scene):
    engine, _ = stage(scene, ordinatus())

    burn_out(scene, engine, None)
    burn_out(scene, engine, GUN)

    assert condition.movement(scene.battle, engine.unit) == 6
    assert [skill_of(engine, part) for part in (GUN, CARRIAGE)] == [3, 4]


@pytest.mark.rule("hh3.ordinatus.crippled")
def test_a_crippled_ordinatus_cannot_move_and_its_gun_fires_snap_shots(scene):
    engine, enemy = stage(scene, ordinatus(CANNON))

    cripple(scene, engine, GUN, CARRIAGE)

    assert condition.movement(scene.battle, engine.unit) == 0
    assert [shot(engine, CANNON, enemy, part).snap for part in (GUN, CARRIAGE)] == [True, False]


@pytest.mark.rule("hh3.ordinatus.secondary-explosions")
def test_an_ordinatus_loses_its_gun_and_then_takes_structural_damage(scene):
    engine, _ = stage(scene, ordinatus(CANNON))
    cripple(scene, engine, GUN, CARRIAGE)

    explode(scene, engine, GUN)
    explode(scene, engine, GUN)
    strike(scene.dice(critical_damage=[2], reactor=[4]), engine, CARRIAGE, HEAVY_HIT)

    assert condition.silenced_by(scene.battle, 0, scene.battle.profiles[0].weapons[0]) == "Weapon Break"
    assert (STRUCTURAL_DAMAGE.of(engine.unit), len(engine)) == (2, 1)
