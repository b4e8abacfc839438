import math

import pytest

from tests.rulesets.hh3.assault.melees import bystander, challenges, charges, fights, hero, melee
from tests.rulesets.hh3.attacks.volleys import attack, succeeds_on
from tests.rulesets.hh3.shooting.gunnery import fire, fired
from tests.rulesets.hh3.troops import BOLT_PISTOL, blade, gun, squad, titan, together
from wartable.armies.army import Army, ModelEntry, UnitEntry
from wartable.engine.events import Rolled, WeaponUsed
from wartable.rulesets.hh3.casualties import destroy
from wartable.rulesets.hh3.checks import nerve
from wartable.rulesets.hh3.lists.datasheets import datasheets
from wartable.rulesets.hh3.movement.move_sub_phase import HOW, move_unit
from wartable.rulesets.hh3.profiles import Stat
from wartable.rulesets.hh3.psychic import terms
from wartable.rulesets.hh3.psychic.manifesting import bless, chance_to_manifest, curse, foci, reaches
from wartable.rulesets.hh3.psychic.perils import suffer_perils
from wartable.rulesets.hh3.reactions.allotment import reactions_left
from wartable.rulesets.hh3.terms import PINNED, ROUTED, STUNNED, Phase
from wartable.rulesets.hh3.titan_profiles import Part

PASS, FAIL = [1, 2], [6, 5]
PERILS = pytest.mark.rule("hh3.core.blessings-curses-and-perils")


def psyker(discipline, *weapons, **options):
    return hero(*weapons, **{"rules": [discipline], "traits": ["Psyker"], "WP": 9} | options)


def blessing(scene, *faces):
    """A Biomancer blesses a squad of ten that he is part of."""
    ours, _ = scene.face_off(together(psyker("Biomancy"), squad(9)), squad(), inches=10)
    scene.dice(willpower=faces).run(bless(scene.battle, ours.models[0], ours.unit, terms.RAGING))
    return ours


@PERILS
@pytest.mark.parametrize(
    ("faces", "works", "stunned", "left"),
    [
        ((4, 5), True, False, 10),
        ((4, 6), False, False, 10),
        ((3, 3), True, True, 10),
        ((5, 5), False, True, 10),
        ((1, 1), True, False, 6),
        ((6, 6), False, False, 6),
    ],
)
def test_a_blessing_needs_the_casters_check_and_any_double_brings_perils(scene, faces, works, stunned, left):
    ours = blessing(scene, *faces)
    assert (ours.has(terms.RAGING), ours.has(STUNNED), len(ours)) == (works, stunned, left)


@PERILS
@pytest.mark.parametrize(
    ("faces", "holds", "stunned"), [(PASS, False, False), (FAIL, True, False), ([4, 4], True, True)]
)
def test_a_curse_works_if_its_target_fails_and_the_perils_are_the_casters(scene, faces, holds, stunned):
    ours, theirs = scene.face_off(psyker("Telepathy"), squad(), inches=10)
    assert scene.dice(willpower=faces).run(curse(scene.battle, ours.models[0], theirs.unit, "Hex")) is holds
    assert (ours.has(STUNNED), theirs.has(STUNNED)) == (stunned, False)


@PERILS
def test_other_perils_are_one_die_and_only_invulnerable_saves_stop_their_wounds(scene):
    ours, _ = scene.face_off(squad(8, sav=2, inv=5, WP=10), squad(), inches=10)
    scene.dice(perils=[6], save=[5, 4, 4]).run(suffer_perils(scene.battle, ours.unit))
    assert len(ours) == 6


@PERILS
def test_a_unit_has_one_power_a_turn_and_its_effects_end_with_its_focus(scene):
    caster, friends, _ = scene.muster([psyker("Biomancy"), squad()], [squad()])
    scene.place(caster, (10, 10))
    scene.place(friends, (10, 20))
    battle = scene.battle
    scene.dice(willpower=PASS).run(bless(battle, caster.models[0], friends.unit, terms.RAGING))
    assert (foci(battle, caster.unit, terms.BIOMANTIC_RAGE), battle.stat(friends.models[0], Stat.T)) == ([], 6)
    destroy(battle, caster.unit, rule="Test")
    assert battle.stat(friends.models[0], Stat.T) == 4


@pytest.mark.parametrize(("inches", "is_reached"), [(18, True), (18.1, False)])
def test_a_power_reaches_eighteen_inches(scene, inches, is_reached):
    ours, theirs = scene.face_off(psyker("Telepathy"), squad(), inches=inches)
    assert reaches(scene.battle, ours.models[0], theirs.unit) is is_reached


def test_nothing_psychic_affects_a_titan(scene):
    ours, theirs = scene.face_off(psyker("Telepathy", gun(s=12, traits=["Psychic"])), titan(), inches=6)
    assert not reaches(scene.battle, ours.models[0], theirs.unit)
    assert succeeds_on(attack(ours, theirs, part=Part.LEGS).to_wound) is None


@pytest.mark.rule("hh3.reaction.nullify")
@pytest.mark.parametrize(("faces", "holds"), [([3, 4], False), ([3, 5], True)])
def test_a_psyker_nullifies_a_curse_by_a_check_that_is_harder_against_a_stronger_caster(scene, faces, holds):
    caster, target, guardian = scene.muster([psyker("Telepathy")], [squad(), hero(traits=["Psyker"], WP=8)])
    for piece, x in ((caster, 10), (target, 20), (guardian, 40)):
        scene.line_up(piece, x)
    scene.dice(willpower=[*FAIL, *faces]).answer("Reactions", "Nullify")
    assert scene.run(curse(scene.battle, caster.models[0], target.unit, "Hex")) is holds
    assert reactions_left(scene.battle, 1) == 1


@pytest.mark.rule("hh3.special.force")
@pytest.mark.parametrize(("faces", "shots", "stunned"), [(PASS, 6, False), (FAIL, 3, False), ([2, 2], 6, True)])
def test_force_doubles_a_guns_characteristic_on_a_check_that_risks_perils(scene, faces, shots, stunned):
    ours, _ = scene.face_off(hero(gun("Force (FP)", fp=3)), squad(5), inches=10)
    scene.dice(willpower=faces, hit=[1] * shots).answer("Force", "Make")
    fire(scene, ours)
    assert ([each.attacks for each in scene.events(WeaponUsed)], ours.has(STUNNED)) == ([shots], stunned)


@pytest.mark.rule("hh3.special.force")
@pytest.mark.parametrize(("stat", "answer", "left"), [("D", "Make", 3), ("D", "as it is", 4), ("AP", "Make", 4)])
def test_force_is_optional_in_a_fight(scene, stat, answer, left):
    _, theirs = melee(scene, hero(blade(f"Force ({stat})")), bystander(W=5, sav=2 if stat == "AP" else None))
    scene.dice(willpower=PASS * (answer == "Make"), hit=[6], wound=[6]).answer("Force", answer)
    fights(scene)
    assert theirs.wounds == [left]


@pytest.mark.parametrize(("wounds", "first"), [(1, "Use it as it is"), (3, "Make a Willpower Check")])
def test_force_is_suggested_only_where_it_gains_more_than_it_risks(scene, wounds, first):
    melee(scene, hero(blade("Force (D)", ap=2), A=2, WP=10), together(*[bystander(W=wounds)] * 3))
    scene.dice(hit=[1, 1]).answer("Force", "as it is")
    fights(scene)
    assert scene.offered("Force")[0].startswith(first)


@pytest.mark.rule("hh3.psychic.biomancy")
def test_biomantic_rage_makes_a_friends_charge_stronger_and_tougher_in_place_of_its_volley(scene):
    caster, chargers, enemy = scene.muster([psyker("Biomancy"), squad(1, BOLT_PISTOL)], [squad()])
    for piece, x in ((caster, 6), (chargers, 20), (enemy, 27)):
        scene.line_up(piece, x)
    scene.dice(willpower=PASS, charge=[6, 6]).answer("Declare Charge", "Charge").answer(terms.BIOMANTIC_RAGE, "from")
    charges(scene)
    assert [scene.battle.stat(chargers.models[0], stat) for stat in (Stat.S, Stat.T)] == [6, 6]
    assert not fired(scene)


@pytest.mark.rule("hh3.psychic.pyromancy")
def test_a_pyromancer_explodes(scene):
    ours, _ = scene.face_off(squad(1, gun(s=8, ap=2)), psyker("Pyromancy", W=1), inches=5)
    scene.dice(hit=[6], wound=[6, 6], explosion=[4], save=[1])
    fire(scene, ours)
    assert not ours


@pytest.mark.rule("hh3.psychic.pyromancy", "hh3.psychic.biomancy", "hh3.psychic.telekinesis")
def test_a_discipline_in_an_army_file_brings_its_weapons():
    row = dict.fromkeys(("M", "WS", "BS", "S", "T", "W", "I", "A", "LD", "CL", "WP", "IN"), 4) | {"SAV": "3+"}
    model = ModelEntry("Librarian", row, type="Infantry", rules=("Biomancy", "Pyromancy", "Telekinesis", "Telepathy"))
    (sheet,) = datasheets(Army("hh3", "Army", (UnitEntry("Librarian", (model,)),)))
    names = [each.name for each in sheet.models[0].weapons]
    assert names == ["Biomantic Slam", "Wildfire", "Conflagration", "Immovable Force", "Cursed Whispers"]


@pytest.mark.rule("hh3.psychic.telekinesis")
@pytest.mark.parametrize(("faces", "need"), [(PASS, 3), (FAIL, 4)])
def test_a_force_barrier_betters_a_telekines_own_shroud(scene, faces, need):
    ours, _ = scene.face_off(squad(1, gun(ap=2)), psyker("Telekinesis"), inches=10)
    scene.dice(willpower=faces, hit=[6], wound=[6], mitigation=[1])
    fire(scene, ours, reaction=terms.FORCE_BARRIER)
    assert [each.need for each in scene.events(Rolled, purpose="mitigation")] == [need]


def test_a_force_barrier_has_fallen_by_the_fight(scene):
    ours, _ = melee(scene, psyker("Telekinesis", A=0), bystander())
    scene.battle.give(ours.unit, terms.BARRIER)
    fights(scene)
    assert not ours.has(terms.BARRIER)


@pytest.mark.rule("hh3.psychic.divination")
def test_foresights_blessing_lets_a_friends_good_hits_pick_their_victim(scene):
    caster, firers, enemy = scene.muster([psyker("Divination"), squad(1, gun(ap=2))], [together(hero(W=1), squad(4))])
    for piece, x in ((caster, 10), (firers, 20), (enemy, 30)):
        scene.line_up(piece, x)
    scene.dice(willpower=PASS, hit=[5], wound=[6]).answer(terms.FORESIGHTS_BLESSING, "from")
    fire(scene, firers)
    assert enemy.wounds == [0, 1, 1, 1, 1]


@pytest.mark.rule("hh3.psychic.divination")
@pytest.mark.parametrize(("faces", "need"), [([3, 3], 2), (FAIL, 4)])
def test_every_strike_foreseen_hits_on_twos_without_perils(scene, faces, need):
    ours, _ = melee(scene, psyker("Divination"), hero(A=0))
    scene.answer("Declare Challenge", "Challenge with").answer("Face-Off", terms.EVERY_STRIKE_FORESEEN, "No Gambit")
    scene.dice(willpower=faces, focus=[3, 4], hit=[2, 1], wound=[1] * (need == 2))
    challenges(scene)
    (rolled,) = scene.events(Rolled, purpose="hit")
    assert (rolled.passed, ours.has(STUNNED)) == (need == 2, False)
    assert scene.events(Rolled, purpose="focus", unit=ours.id)[0].modifier == 6


@pytest.mark.rule("hh3.psychic.telepathy")
@pytest.mark.parametrize(("faces", "routed"), [([3, 4], False), ([3, 5], True)])
def test_mind_burst_drives_a_unit_back_and_may_rout_it_whatever_its_fear(scene, faces, routed):
    ours, theirs = scene.face_off(psyker("Telepathy"), squad(), inches=2)
    scene.battle.give(theirs.unit, PINNED)
    assert nerve(scene.battle, theirs.unit, Stat.LD).value == 6
    scene.enter(Phase.MOVEMENT)
    scene.dice(willpower=FAIL, fall_back=[1], leadership=faces).answer(HOW, terms.MIND_BURST)
    scene.run(move_unit(scene.battle, ours.unit))
    assert (theirs.has(PINNED), theirs.has(ROUTED)) == (False, routed)
    assert math.dist(theirs.positions[0].point, (23, 20)) == pytest.approx(5, abs=0.01)
    assert ours.positions[0].x == 20


@pytest.mark.rule("hh3.psychic.thaumaturgy")
@pytest.mark.parametrize(("faces", "die", "left"), [(PASS, [4], 3), (PASS, [3], 2), (FAIL, [], 2)])
def test_resurrection_returns_one_casualty_on_a_four(scene, faces, die, left):
    ours, theirs = scene.face_off(squad(1, gun(ap=2)), together(psyker("Thaumaturgy"), squad(2)), inches=10)
    scene.dice(hit=[6], wound=[6], willpower=faces, resurrection=die)
    fire(scene, ours, reaction=terms.RESURRECTION)
    assert len(theirs) == left


@pytest.mark.rule("hh3.psychic.thaumaturgy")
def test_tranquillity_weakens_a_psykers_powers_and_weapons_until_its_casters_next_turn(scene):
    ours, theirs = scene.face_off(psyker("Thaumaturgy"), psyker("Biomancy", gun(traits=["Psychic"])), inches=10)
    scene.dice(willpower=FAIL).answer(terms.TRANQUILLITY, "Tranquillity on")
    scene.play(Phase.START)
    scene.next_turn()
    assert (chance_to_manifest(scene.battle, theirs.models[0]), attack(theirs, ours).strength) == (21 / 36, 3)
    scene.next_turn()
    scene.enter(Phase.START)
    assert not theirs.has(terms.TRANQUIL)
