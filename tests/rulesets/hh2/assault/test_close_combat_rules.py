import pytest

from tests.rulesets.hh2.manoeuvres import FAIL, blows, gap, lock, melee, needed, was_asked, why_not, xs
from tests.rulesets.hh2.troops import BOLT_PISTOL, blade, squad, vehicle
from wartable.engine import events
from wartable.engine.answers import Pointed
from wartable.rulesets.hh2.terms import LOCKED

DUMMY = squad(A=0, W=9, Sv="-", rules=["Fearless"])
HOLD = "Hold the Line"


def charge(scene, troops, target=DUMMY, *, disordered=False):
    unit, enemy = scene.face_off(troops, target, inches=2)
    scene.dice(charge=[1, 1]).charge(unit, enemy, reaction=HOLD if disordered else None)
    return unit, enemy


def rerolls(scene):
    return [roll.reroll_rule for roll in scene.events(events.Rolled, purpose="hit") if roll.rerolls]


@pytest.mark.rule("hh2.special.hammer-of-wrath")
def test_hammer_of_wrath_hits_first_at_unmodified_strength(scene):
    unit, enemy = charge(scene, squad(1, blade("Shred", s="x2"), rules=["Hammer of Wrath (2)", "Furious Charge (1)"]))

    scene.dice(wound=[4, 3], hit=[1, 1]).fight()

    assert blows(scene) == [(unit.id, 10, 2), (unit.id, 4, 2)]
    assert enemy.wounds == [8]


@pytest.mark.rule("hh2.special.hammer-of-wrath")
def test_hammer_of_wrath_needs_base_contact_at_the_end_of_the_charge(scene):
    unit, enemy = scene.muster([squad(2, A=0, rules=["Hammer of Wrath (D3)"])], [DUMMY])
    scene.place(unit, (20, 20), (18, 20))
    scene.place(enemy, (23, 20))
    scene.dice(charge=[1, 1]).charge(unit, enemy)

    scene.dice(shots=[6], wound=[1, 1, 1]).fight()

    assert blows(scene) == [(unit.id, 10, 3)]


@pytest.mark.rule("hh2.special.hammer-of-wrath")
def test_hammer_of_wrath_strikes_the_facing_that_it_touches(scene):
    unit, tank = scene.muster([squad(A=0, S=7, rules=["Hammer of Wrath (1)"])], [vehicle(Front=13)])
    scene.place(unit, (26, 20))
    scene.place(tank, (30, 20, 0, 180))
    scene.dice(charge=[1, 1]).charge(unit, tank)

    scene.dice(penetration=[5]).fight()

    assert tank.wounds == [3]


@pytest.mark.rule("hh2.special.furious-charge")
@pytest.mark.parametrize(("disordered", "hits", "need"), [(False, [6, 1], 2), (True, [6], 4)])
def test_furious_charge_adds_strength_unless_disordered(scene, disordered, hits, need):
    charge(scene, squad(rules=["Furious Charge (2)"]), disordered=disordered)

    scene.dice(hit=hits, wound=[1]).fight()

    assert needed(scene, "wound") == [need]


@pytest.mark.rule("hh2.special.rage", "hh2.special.sudden-strike")
@pytest.mark.parametrize(("disordered", "step", "attacks"), [(False, 6, 4), (True, 4, 1)])
def test_rage_replaces_the_charge_bonus_and_sudden_strike_quickens(scene, disordered, step, attacks):
    rules = ["Rage (3)", "Hammer of Wrath (1)"] if disordered else ["Rage (3)"]
    unit, _ = charge(scene, squad(1, blade("Sudden Strike (2)"), rules=rules), disordered=disordered)

    scene.dice(hit=[1] * attacks).fight()

    assert blows(scene) == [(unit.id, step, attacks)]


@pytest.mark.rule("hh2.special.rampage")
@pytest.mark.parametrize(
    ("enemy", "attacks"), [(squad(1, A=0), 1), (squad(2, A=0), 3), (squad(1, A=0, rules=["Bulky (2)"]), 3)]
)
def test_rampage_adds_attacks_when_outnumbered(scene, enemy, attacks):
    unit, _ = melee(scene, squad(rules=["Rampage (2)"]), enemy)

    scene.dice(hit=[1] * attacks).fight()

    assert blows(scene) == [(unit.id, 4, attacks)]


@pytest.mark.rule("hh2.special.rampage")
def test_one_roll_serves_every_rampaging_model(scene):
    unit, _ = melee(scene, squad(2, rules=["Rampage (D3+1)"]), squad(3, A=0))

    scene.dice(rampage=[4], hit=[1] * 8).fight()

    assert blows(scene) == [(unit.id, 4, 8)]


@pytest.mark.rule("hh2.special.rampage")
def test_a_disordered_charge_gives_no_rampage(scene):
    unit, _ = charge(scene, squad(rules=["Rampage (2)"]), DUMMY + DUMMY, disordered=True)

    scene.dice(hit=[1]).fight()

    assert blows(scene) == [(unit.id, 4, 1)]


@pytest.mark.rule("hh2.special.counter-attack")
@pytest.mark.parametrize(("holding", "attacks"), [(False, 3), (True, 1)])
def test_counter_attack_answers_a_charge_unless_the_line_is_held(scene, holding, attacks):
    _, enemy = charge(scene, DUMMY, squad(rules=["Counter-Attack (2)", "Fearless"]), disordered=holding)

    scene.dice(hit=[1] * attacks).fight()

    assert blows(scene) == [(enemy.id, 4, attacks)]


@pytest.mark.rule("hh2.special.counter-attack", "hh2.special.hatred")
def test_a_unit_that_is_already_locked_neither_counter_attacks_nor_hates(scene):
    first, second, enemy = scene.muster([DUMMY, DUMMY], [squad(rules=["Counter-attack", "Hatred (Everything)"])])
    for piece, x in ((first, 20), (enemy, 21), (second, 24)):
        scene.place(piece, (x, 20))
    lock(scene, first, enemy)
    scene.dice(charge=[1, 1]).charge(second, enemy)

    scene.dice(hit=[1]).fight()

    assert blows(scene) == [(enemy.id, 4, 1)]
    assert rerolls(scene) == []


@pytest.mark.rule("hh2.special.hatred")
@pytest.mark.parametrize(
    ("foe", "hated"),
    [("Everything", True), ("Traitors", True), ("Psykers, Infantry", True), ("Loyalists", False), ("Automata", False)],
)
def test_hatred_re_rolls_misses_against_its_foe_in_the_first_round(scene, foe, hated):
    charge(scene, squad(rules=[f"Hatred ({foe})"]))

    scene.dice(hit=[1] * (4 if hated else 2)).fight()
    scene.next_turn()
    scene.dice(hit=[1]).fight()

    assert len(rerolls(scene)) == hated


@pytest.mark.rule("hh2.special.reach")
def test_reach_quickens_only_the_weapon_in_use(scene):
    unit, _ = melee(scene, squad(1, blade("Reach (1)", ap=2, s=8), blade("Reach (3)")), DUMMY)

    scene.dice(hit=[1, 1]).fight()

    assert blows(scene) == [(unit.id, 5, 2)]


@pytest.mark.rule("hh2.special.reaping-blow")
@pytest.mark.parametrize(("second", "attacks"), [((20, 21), 3), ((23, 20), 1)])
def test_reaping_blow_needs_two_enemies_in_base_contact(scene, second, attacks):
    unit, enemy = scene.muster([squad(1, blade("Reaping Blow (2)"), I=5)], [squad(2, A=0)])
    scene.place(unit, (20, 20))
    scene.place(enemy, (21, 20), second)
    lock(scene, unit, enemy)

    scene.dice(hit=[1] * attacks).fight()

    assert blows(scene) == [(unit.id, 5, attacks)]


@pytest.mark.rule("hh2.special.cumbersome")
@pytest.mark.parametrize(("enemy_skill", "need"), [(1, 4), (2, 6)])
def test_a_cumbersome_weapon_makes_one_attack_at_weapon_skill_one(scene, enemy_skill, need):
    unit, _ = charge(scene, squad(1, blade("Cumbersome"), A=4, WS=8), squad(A=0, WS=enemy_skill))

    scene.dice(hit=[1]).fight()

    assert blows(scene) == [(unit.id, 4, 1)]
    assert needed(scene, "hit") == [need]


@pytest.mark.rule("hh2.special.two-handed")
@pytest.mark.parametrize(("rule", "attacks"), [("", 2), ("Two-handed", 1)])
def test_a_two_handed_weapon_gains_nothing_from_a_pistol(scene, rule, attacks):
    unit, _ = melee(scene, squad(1, blade(rule, s=10), BOLT_PISTOL, S=1), DUMMY)

    scene.dice(hit=[1] * attacks).fight()

    assert blows(scene) == [(unit.id, 4, attacks)]


@pytest.mark.rule("hh2.special.crusader")
def test_a_crusader_sweeps_with_the_better_of_two_dice(scene):
    _, enemy = melee(scene, squad(rules=["Crusader"]) + squad(A=0), squad(2, A=0, Sv="-"))

    scene.dice(hit=[6], wound=[6], leadership=FAIL, sweep=[1, 5], escape=[4]).fight()

    assert len(enemy) == 0


RUNNER = squad(2, rules=["Hit & Run"])


def leave(scene, *answers):
    scene.enter("assault")
    return scene.answer("Hit & Run", "Leave", *answers)


@pytest.mark.rule("hh2.special.hit-and-run")
@pytest.mark.parametrize(("towards", "x"), [(5, 10), (40, 30)], ids=["away", "through the enemy"])
def test_hit_and_run_goes_two_dice_and_its_movement_and_the_enemy_consolidates(scene, towards, x):
    unit, enemy = melee(scene, RUNNER, squad(2))

    leave(scene, Pointed((towards, 20.75))).dice(test=[4], hit_and_run=[1, 2]).end_phase()

    assert xs(unit) == [x, x]
    assert not unit.has(LOCKED)
    assert not enemy.has(LOCKED)
    assert was_asked(scene, "Consolidation")


@pytest.mark.rule("hh2.special.hit-and-run")
def test_a_failed_initiative_test_leaves_the_unit_locked(scene):
    unit, enemy = melee(scene, RUNNER, squad(2))

    leave(scene).dice(test=[5]).end_phase()

    assert unit.has(LOCKED)
    assert gap(scene, unit, enemy) < 0.01


@pytest.mark.rule("hh2.special.hit-and-run")
def test_a_unit_that_cannot_get_clear_stays(scene):
    unit, _ = melee(scene, squad(M=1, rules=["Hit & Run"]), squad(6))

    leave(scene, Pointed((20, 40))).dice(test=[1], hit_and_run=[1, 1]).end_phase()

    assert unit.has(LOCKED)
    assert "clear" in why_not(scene, "Hit & Run")


@pytest.mark.rule("hh2.special.hit-and-run")
def test_when_both_would_run_the_loser_of_a_roll_off_consolidates(scene):
    unit, enemy = melee(scene, RUNNER, RUNNER)

    leave(scene, "Leave").dice(roll_off=[1, 6], test=[1], hit_and_run=[1, 1]).end_phase()

    assert (xs(unit), xs(enemy)) == ([20, 20], [30, 30])
    assert was_asked(scene, "Consolidation")
