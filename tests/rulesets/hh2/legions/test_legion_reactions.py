"""The Legions' Advanced Reactions."""

import math

import pytest

from tests.rulesets.hh2.legionaries import attacks, of, put_objective
from tests.rulesets.hh2.troops import gun, squad
from wartable.engine.events import Reacted
from wartable.rulesets.hh2.leadership import leadership
from wartable.rulesets.hh2.movement.terms import JUMPING
from wartable.rulesets.hh2.terms import CHARGED, FALLING_BACK, LOCKED, PINNED, Act, Fact

pytestmark = pytest.mark.rule("hh2.reaction.advanced-reactions")

RIFLE = gun("Assault 1")
BARE = {"Sv": "-"}
SHOOTER = squad(1, RIFLE, **BARE)


def picked(name):
    """Pick a Reaction, having made sure that it can tell a bot what it is worth."""

    def pick(decision):
        index = next(index for index, option in enumerate(decision.options) if name in option.label)
        assert math.isfinite(decision.options[index].forecast().gain)
        return decision.answered_by((index,))

    return pick


def is_offered(scene, name):
    return any(name in label for label in scene.offered("Reactions"))


@pytest.mark.parametrize(("die", "locked"), [(3, True), (2, False)])
def test_the_best_defence_charges_a_d6_and_initiative_and_never_surges(scene, die, locked):
    mover, fists = scene.face_off(squad(), of("Imperial Fists"), inches=12)
    before = fists.positions

    scene.dice(charge=[die]).move(mover, by=(5.5, 0), reaction=picked("The Best Defence"))

    assert fists.has(LOCKED) == fists.has(CHARGED) == (fists.positions != before) == locked


def test_the_best_defence_destroys_a_fleeing_unit_that_fails_to_regroup(scene):
    fists, mover = scene.muster([of("Imperial Fists")], [squad()])
    scene.place(fists, (30, 22))
    scene.place(mover, (28, 20))
    scene.battle.give(mover.unit, FALLING_BACK)
    scene.next_turn()

    scene.dice(leadership=[6, 5, 6, 5], fall_back=[2, 2], charge=[6]).move(mover, reaction=picked("The Best Defence"))

    assert not mover
    assert not fists.has(LOCKED)


def test_the_best_defence_needs_an_enemy_within_ten_inches(scene):
    mover, _ = scene.face_off(squad(), of("Imperial Fists"), inches=12)

    scene.move(mover, by=(1, 0))

    assert is_offered(scene, "Advance")
    assert not is_offered(scene, "The Best Defence")


def test_death_dealers_shoot_first_and_better_but_the_slain_still_fire(scene):
    firer, sons = scene.face_off(SHOOTER, of("Sons of Horus", 1, RIFLE, **BARE), inches=10)

    scene.dice(hit=[2, 3], wound=[4, 4]).shoot(firer, sons, reaction=picked("Death Dealers"))

    assert not firer
    assert not sons


@pytest.mark.parametrize(
    ("unit", "inches"), [(of("Sons of Horus", 1, RIFLE), 13), (of("Sons of Horus", 1, RIFLE) + squad(), 10)]
)
def test_death_dealers_must_be_close_and_wholly_of_the_legion(scene, unit, inches):
    firer, sons = scene.face_off(SHOOTER, unit, inches=inches)

    scene.dice(hit=[1]).shoot(firer, sons)

    assert is_offered(scene, "Return Fire")
    assert not is_offered(scene, "Death Dealers")


def test_an_advanced_reaction_is_made_once_a_battle(scene):
    firer, sons = scene.face_off(SHOOTER, of("Sons of Horus", 1, RIFLE), inches=10)
    scene.dice(hit=[1, 1]).shoot(firer, sons, reaction="Death Dealers")
    scene.next_turn()
    scene.next_turn()

    scene.dice(hit=[1]).shoot(firer, sons)

    assert is_offered(scene, "Return Fire")
    assert not is_offered(scene, "Death Dealers")


def test_bitter_fury_lets_the_dying_fire_twice_and_get_hot(scene):
    firer, warriors = scene.face_off(SHOOTER, of("Iron Warriors", 1, RIFLE, W=2, **BARE), inches=20)

    scene.dice(hit=[6, 1, 3], wound=[6, 4]).shoot(firer, warriors, reaction=picked("Bitter Fury"))

    assert not firer
    assert not warriors


def test_the_gorgons_spite_is_a_doubled_overwatch(scene):
    charger, hands = scene.face_off(squad(2, **BARE), of("Iron Hands", 1, RIFLE), inches=5)

    scene.dice(charge=[6, 6], hit=[3, 3], wound=[4, 4]).charge(charger, hands, reaction=picked("Gorgon"))

    assert not charger


def test_unity_of_purpose_brings_a_second_unit_into_the_answer(scene):
    firer, first, second = scene.muster([SHOOTER], [of("Ultramarines", 1, RIFLE)] * 2)
    for piece, place in ((firer, (20, 20)), (first, (35, 20)), (second, (35, 30))):
        scene.place(piece, place)

    scene.dice(hit=[1, 1, 3], wound=[4]).shoot(firer, first, reaction=picked("Unity of Purpose"))

    assert not firer
    assert [event.unit for event in scene.events(Reacted)] == [first.id, second.id]


@pytest.mark.parametrize(("dice", "fearless", "enemy_leadership"), [([3, 4], True, 5), ([4, 4], False, 6)])
def test_the_angels_of_death_test_their_lowest_leadership(scene, dice, fearless, enemy_leadership):
    charger, angels = scene.face_off(squad(), of("Dark Angels") + of("Dark Angels", Ld=10), inches=5)

    scene.dice(charge=[6, 6], leadership=dice).charge(charger, angels, reaction=picked("Angels of Death"))

    assert bool(scene.battle.allows(angels.unit, Act.PASS_MORALE_CHECKS)) == fearless
    assert leadership(scene.battle, charger.unit, frozenset({Fact.MORALE_CHECK}))[0] == enemy_leadership


def test_duty_is_sacrifice_strengthens_those_who_are_charged_at_a_price(scene):
    charger, salamanders = scene.face_off(squad(), of("Salamanders", 2), inches=5)

    scene.dice(charge=[6, 6]).charge(charger, salamanders, reaction=picked("Duty is Sacrifice"))
    assert attacks(scene, salamanders) == 2

    scene.dice(sacrifice=[6, 5]).end_phase()
    assert len(salamanders) == 1


def test_duty_is_sacrifice_leaves_a_unit_fearless_if_the_charge_fails(scene):
    charger, salamanders = scene.face_off(squad(), of("Salamanders"), inches=10)

    scene.dice(charge=[1, 1]).charge(charger, salamanders, reaction="Duty is Sacrifice")
    scene.end_phase()

    assert scene.battle.allows(salamanders.unit, Act.PASS_MORALE_CHECKS)


def test_glorious_martyrdom_spends_one_model_to_end_the_attack(scene):
    firer, bearers = scene.face_off(squad(5, RIFLE), of("Word Bearers", 3), inches=20)

    scene.shoot(firer, bearers, reaction=picked("Glorious Martyrdom"))

    assert len(bearers) == 2
    assert not scene.battle.thrown


@pytest.mark.parametrize(("psychic", "save", "perils", "wounds"), [([3, 4], 3, [], 3), ([4, 4], 5, [1, 1], 2)])
def test_fortress_of_the_mind_gives_an_invulnerable_save(scene, psychic, save, perils, wounds):
    firer, sons = scene.face_off(squad(1, RIFLE, W=3), of("Thousand Sons", W=3, **BARE), inches=20)

    scene.dice(psychic=psychic, hit=[6], wound=[6], save=[1] * bool(perils) + [save], perils=perils)
    scene.shoot(firer, sons, reaction=picked("Fortress of the Mind"))

    assert sons.wounds == firer.wounds == [wounds]


@pytest.mark.parametrize(("legion", "name"), [("Blood Angels", "Wrath of Angels"), ("World Eaters", "Savage Tide")])
def test_some_legions_weather_an_attack_and_charge_those_who_made_it(scene, legion, name):
    firer, ours = scene.face_off(SHOOTER, of(legion, **BARE), inches=6)

    scene.dice(hit=[6], wound=[6], mitigation=[5], charge=[4, 4]).shoot(firer, ours, reaction=picked(name))

    assert ours.has(LOCKED)
    assert ours.has(CHARGED)


@pytest.mark.parametrize(
    ("legion", "name", "inches"), [("Death Guard", "Remorseless Advance", 7), ("Raven Guard", "Fade to Black", 4)]
)
def test_some_legions_weather_an_attack_and_move(scene, legion, name, inches):
    firer, ours = scene.face_off(SHOOTER, of(legion, **BARE), inches=15)
    scene.answer(name, lambda decision: decision.toward((36, 45)))

    scene.dice(hit=[6], wound=[6], mitigation=[4]).shoot(firer, ours, reaction=picked(name))

    assert ours.positions[0].y == pytest.approx(20 + inches, abs=0.1)


def test_no_prey_escapes_the_wolf_moves_and_then_charges(scene):
    mover, wolves = scene.face_off(squad(), of("Space Wolves"), inches=11)
    scene.answer("No Prey Escapes the Wolf", lambda decision: decision.toward((0, 20)), "Charge")

    scene.dice(charge=[4, 3]).move(mover, by=(0.5, 0), reaction=picked("No Prey"))

    assert wolves.has(LOCKED)


def test_chasing_the_wind_moves_every_unit_that_is_near(scene):
    mover, *scars = scene.muster([squad()], [of("White Scars")] * 3)
    for piece, place in zip((mover, *scars), ((20, 20), (30, 20), (28, 26), (45, 20)), strict=True):
        scene.place(piece, place)
    scene.answer("Chasing the Wind", *[lambda decision: decision.toward((70, 23))] * 2)

    scene.move(mover, by=(1, 0), reaction=picked("Chasing the Wind"))

    assert [round(piece.positions[0].x) for piece in scars] == [38, 36, 45]


def test_the_better_part_of_valour_falls_back_and_regroups_at_once(scene):
    charger, lords = scene.face_off(squad(), of("Night Lords"), inches=5)

    scene.dice(charge=[3, 3], fall_back=[3, 3]).charge(charger, lords, reaction=picked("Better Part"))

    assert lords.positions[0].x == pytest.approx(32, abs=0.1)
    assert not lords.has(LOCKED)
    assert not lords.has(FALLING_BACK)


def test_the_perfect_counter_charges_first_on_an_equal_roll(scene):
    charger, children = scene.face_off(squad(), of("Emperor's Children"), inches=5)

    scene.dice(charge=[3, 4, 4, 3]).charge(charger, children, reaction=picked("Perfect Counter"))

    assert children.has(CHARGED)
    assert not charger.has(CHARGED)


def test_the_perfect_counter_shoots_on_a_lower_roll(scene):
    charger, children = scene.face_off(squad(**BARE), of("Emperor's Children", 1, RIFLE), inches=5)

    scene.dice(charge=[3, 4, 3, 3], hit=[3], wound=[4]).charge(charger, children, reaction="Perfect Counter")

    assert not charger


def test_smoke_and_mirrors_redeploys_a_unit_before_the_shots_are_fired(scene):
    firer, ghosts = scene.face_off(SHOOTER, of("Alpha Legion", 10), inches=20)

    scene.dice(scatter=[6]).shoot(firer, ghosts, reaction=picked("Smoke and Mirrors"))

    assert ghosts.positions[0].x == pytest.approx(53, abs=1)
    assert len(ghosts) == 10


def test_chasing_the_wind_may_be_done_with_jump_packs(scene):
    mover, scars = scene.face_off(squad(), of("White Scars", rules=["Jump Pack"]), inches=9)
    scene.answer("Chasing the Wind", lambda decision: decision.toward((70, 20)))

    scene.move(mover, by=(1, 0), reaction="Chasing the Wind")

    assert round(scars.positions[0].x) == 42
    assert not scars.has(JUMPING)


@pytest.mark.parametrize(("fall_back", "redirected"), [([4, 4], True), ([3, 3], False)])
def test_a_charge_may_be_redirected_once_night_lords_are_out_of_its_reach(scene, fall_back, redirected):
    charger, lords, other = pieces = scene.muster([squad()], [of("Night Lords"), squad()])
    for piece, place in zip(pieces, ((20, 20), (26, 20), (20, 26)), strict=True):
        scene.place(piece, place)

    scene.dice(charge=[3, 3], fall_back=fall_back).charge(charger, lords, reaction="Better Part")

    assert other.has(LOCKED) == redirected


def test_night_lords_who_give_ground_stop_at_the_edge(scene):
    charger, lords = scene.muster([squad()], [of("Night Lords")])
    scene.place(charger, (62, 20))
    scene.place(lords, (68, 20))

    scene.dice(charge=[1, 1], fall_back=[6, 6]).charge(charger, lords, reaction="Better Part")

    assert lords.positions[0].x == pytest.approx(71.5, abs=0.1)


def test_a_remorseless_advance_shrugs_off_pinning_from_that_attack_only(scene):
    sniper = squad(1, gun("Assault 1, Pinning"))
    first, second, guard = pieces = scene.muster([sniper] * 2, [of("Death Guard", W=3, **BARE)])
    for piece, place in zip(pieces, ((20, 20), (20, 25), (35, 20)), strict=True):
        scene.place(piece, place)

    scene.dice(hit=[6], wound=[6], mitigation=[1]).shoot(first, guard, reaction="Remorseless Advance")
    assert not guard.has(PINNED)
    scene.dice(hit=[6], wound=[6], leadership=[6, 6]).shoot(second, guard)
    assert guard.has(PINNED)


@pytest.mark.parametrize(
    ("legion", "name", "x"), [("Raven Guard", "Fade to Black", 40), ("Death Guard", "Remorseless", 29)]
)
def test_the_suggested_move_fades_from_the_firer_or_advances_on_an_objective(scene, legion, name, x):
    firer, ours = scene.face_off(SHOOTER, of(legion), inches=15)
    put_objective(scene, 25, 20)

    scene.dice(hit=[1]).shoot(firer, ours, reaction=name)

    assert ours.positions[0].x == pytest.approx(x, abs=0.1)


@pytest.mark.parametrize(("legion", "name", "x"), [("Space Wolves", "No Prey", 26), ("White Scars", "Chasing", 38)])
def test_the_suggested_move_closes_on_prey_or_gets_away_from_a_stronger_enemy(scene, legion, name, x):
    mover, ours = scene.face_off(squad(A=6), of(legion), inches=9)
    if legion == "Space Wolves":
        scene.answer("No Prey Escapes the Wolf", lambda decision: decision.suggest(), "Hold")

    scene.move(mover, by=(1, 0), reaction=name)

    assert ours.positions[0].x == pytest.approx(x, abs=0.1)
