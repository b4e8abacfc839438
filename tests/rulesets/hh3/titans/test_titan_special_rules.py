import pytest

from tests.rulesets.hh3.titans.engines import ARMS, CANNON, HEAD, LEGS, cripple, hull_points, move, stage, strike
from tests.rulesets.hh3.troops import gun, ordinatus, squad, titan
from wartable.engine.interventions import Agreement, RestoreModel, SetShields, SetWounds
from wartable.engine.objections import objection
from wartable.engine.umpire import carry_out_agreements
from wartable.rulesets.hh3.attacks.aim import Aim, Blow
from wartable.rulesets.hh3.attacks.attack_data import attack_of
from wartable.rulesets.hh3.attacks.hazards import inflict
from wartable.rulesets.hh3.attacks.hits import plain_hits
from wartable.rulesets.hh3.attacks.wounds import resolve_hits
from wartable.rulesets.hh3.checks import nerve
from wartable.rulesets.hh3.movement.terms import BE_MENDED
from wartable.rulesets.hh3.profiles import Stat
from wartable.rulesets.hh3.special_rules import RULEBOOK
from wartable.rulesets.hh3.statuses import afflict
from wartable.rulesets.hh3.terms import TACTICAL_STATUSES, Act, Phase
from wartable.rulesets.hh3.titans import condition
from wartable.rulesets.hh3.titans.shields import collapse, shields_up
from wartable.rulesets.hh3.titans.tables import Strike
from wartable.rulesets.hh3.titans.terms import crippled
from wartable.rulesets.hh3.transports.holds import embark, may_carry
from wartable.table.measure import Position

HORN = "Titan War Horn"


def shielded(count, crew="Senioris"):
    return titan(rules=[f"Titan Void Shield Array ({count})"], traits=[crew])


def hit(scene, firer, engine, weapon, times):
    aim = Aim(engine.id, part=ARMS)
    attack = attack_of(scene.battle, firer.models[0], weapon.modes[0], aim)
    scene.run(resolve_hits(scene.battle, firer.unit, aim, plain_hits(attack, times)))


def umpire(scene, intervention):
    scene.battle.state.agreed.append(Agreement(intervention, 0))
    scene.run(carry_out_agreements(scene.battle))


@pytest.mark.rule("hh3.titan.sub-type", "hh3.ordinatus.sub-type")
@pytest.mark.parametrize("kind", [titan, ordinatus])
def test_an_engine_is_beyond_statuses_psykers_and_battlesmiths_and_carries_several_units(scene, kind):
    engine, first, second, _ = stage(scene, kind(capacity=4), friends=[(squad(2), None)] * 2)
    embark(scene.battle, first.unit, 0)

    assert not any(afflict(scene.battle, engine.unit, status, rule="Test") for status in TACTICAL_STATUSES)
    assert all(scene.battle.forbids(engine.unit, act) for act in (Act.SUFFER_PSYCHIC_POWERS, BE_MENDED))
    assert may_carry(scene.battle, 0, second.unit)


@pytest.mark.rule("hh3.ordinatus.sub-type")
def test_an_ordinatus_rushes_as_a_light_battle_titan_does(scene):
    engine, _ = stage(scene, ordinatus())

    move(scene, engine, (35, 24), how="Rush")

    assert engine.positions[0].x == 35


@pytest.mark.rule("hh3.special.titan-void-shield-array")
def test_shields_of_armour_13_take_every_hit_until_they_are_all_down(scene):
    reaver, firer = stage(scene, shielded(2))

    hit(scene.dice(penetration=[2, 3, 6, 5]), firer, reaver, CANNON, 4)

    assert (shields_up(scene.battle, reaver.unit), hull_points(reaver)) == (0, [10, 12, 5, 12])


@pytest.mark.rule("hh3.special.titan-void-shield-array")
def test_shields_stop_only_shooting(scene):
    reaver, _ = stage(scene, shielded(2))

    scene.run(inflict(scene.dice(penetration=[6]).battle, Aim(reaver.id), Blow(10, 2, 4), 1, rule="Test"))

    assert (shields_up(scene.battle, reaver.unit), hull_points(reaver)[-1]) == (2, 8)


@pytest.mark.rule("hh3.special.shield-breaker")
def test_a_shield_breaker_collapses_several_shields_and_is_spent(scene):
    reaver, firer = stage(scene, shielded(4))
    missile = gun("Shield-breaker (3)", s=10, d=4)

    left = []
    for _ in range(2):
        hit(scene.dice(penetration=[6]), firer, reaver, missile, 1)
        left.append(shields_up(scene.battle, reaver.unit))

    assert (left, reaver.wounds) == ([1, 0], [44])


@pytest.mark.rule("hh3.special.titan-void-shield-array")
@pytest.mark.parametrize(("crew", "restored"), [("Minoris", 1), ("Senioris", 2), ("Majoris", 3), ("Ultima", 4)])
def test_a_better_crew_restores_more_shields_in_its_own_end_phase(scene, crew, restored):
    reaver, _ = stage(scene, shielded(5, crew))
    collapse(scene.battle, reaver.unit, 5)

    scene.dice(shields=[2, 3, 4, 5, 6]).play(Phase.END)
    scene.next_turn()
    scene.play(Phase.END)

    assert shields_up(scene.battle, reaver.unit) == restored


@pytest.mark.rule("hh3.special.repair-crew")
@pytest.mark.parametrize(("part", "left"), [(HEAD, [10, 12, 10, 0]), (LEGS, [9, 12, 10, 3])])
def test_a_repair_crew_mends_one_profile_in_its_own_start_phase_and_can_end_its_crippling(scene, part, left):
    reaver, _ = stage(scene, titan(rules=["Repair Crew (D3+1)"]))
    cripple(scene, reaver, LEGS)
    strike(scene, reaver, HEAD, Strike(10, 1))

    scene.answer("Repair Crew", part).dice(repair_crew=[3]).play(Phase.START)
    scene.next_turn()
    scene.play(Phase.START)

    assert hull_points(reaver) == left
    assert condition.movement(scene.battle, reaver.unit) == (15 if part is LEGS else 10)


def test_a_repair_crew_whose_dice_cannot_be_read_is_not_applied():
    assert not RULEBOOK.is_applied("Repair Crew (plenty)")


@pytest.mark.rule("hh3.special.titan-war-horn")
def test_a_horn_shakes_friend_and_foe_within_24_inches_until_its_next_turn_and_only_once(scene):
    enemies = (squad(2), (47.5, 27.5)), (squad(), (48, 22))
    _, *troops = stage(scene, titan(rules=[f"{HORN} (2)"]), *enemies, friends=[(squad(), (5, 5))])

    def cool():
        return [nerve(scene.battle, each.unit, Stat.CL).value for each in troops]

    assert cool() == [7, 7, 7]
    scene.answer(HORN, "Sound it").play(Phase.END)
    scene.next_turn()
    assert cool() == [5, 5, 7]
    scene.next_turn()
    scene.play(Phase.START)
    scene.play(Phase.END)

    assert cool() == [7, 7, 7]
    assert sum(each.rule == HORN for each in scene.asked) == 1


@pytest.mark.rule("hh3.special.titan-war-horn")
@pytest.mark.parametrize(("fear", "left"), [(1, 5), (3, 4)])
def test_a_horn_does_not_stack_with_fear(scene, fear, left):
    dread = squad(rules=[f"Fear ({fear})"]), (30, 30)
    *_, enemy = stage(scene, titan(rules=[f"{HORN} (2)"]), (squad(), (35, 30)), friends=[dread])

    scene.answer(HORN, "Sound it").play(Phase.END)

    assert nerve(scene.battle, enemy.unit, Stat.LD).value == left


@pytest.mark.rule("hh3.special.legio-armsmen")
def test_armsmen_are_deaf_to_horns_and_braver_beside_a_titan_of_their_own(scene):
    armsmen = squad(rules=["Legio Armsmen"])
    _, ours, theirs = stage(scene, titan(rules=[f"{HORN} (2)"]), (armsmen, (35, 30)), friends=[(armsmen, (30, 30))])

    scene.answer(HORN, "Sound it").play(Phase.END)

    assert [nerve(scene.battle, each.unit, Stat.LD).value for each in (ours, theirs)] == [8, 7]


def test_the_umpire_sets_the_hull_points_of_a_profile(scene):
    reaver, _ = stage(scene)

    umpire(scene, SetWounds(0, 0, "Legs"))

    assert (hull_points(reaver), reaver.has(crippled(LEGS))) == ([10, 12, 10, 0], True)
    assert "Head, Carapace, Arms, Legs" in objection(scene.battle, SetWounds(0, 5))
    assert "from 0 to 10 Hull Points" in objection(scene.battle, SetWounds(0, 11, "Head"))


def test_the_umpire_sets_how_many_void_shields_are_up(scene):
    reaver, _ = stage(scene, titan(rules=["Void Shields (4)"]))
    up = []

    for shields in (1, 3):
        umpire(scene, SetShields(0, shields))
        up.append(shields_up(scene.battle, reaver.unit))

    assert up == [1, 3]
    assert "from 0 to 4 shields" in objection(scene.battle, SetShields(0, 5))
    assert "has no shields" in objection(scene.battle, SetShields(1, 1))


def test_a_titan_that_the_umpire_restores_is_as_good_as_new(scene):
    reaver, _ = stage(scene)
    cripple(scene, reaver, LEGS)
    strike(scene.dice(critical_damage=[6]), reaver, LEGS, Strike(10, 14))

    umpire(scene, RestoreModel(0, Position(20, 24)))

    assert (hull_points(reaver), condition.fate(reaver.unit), scene.battle.table.terrain) == (
        [10, 12, 10, 12],
        None,
        (),
    )
