import pytest
from msgspec.structs import replace

from tests.rulesets.hh2.manoeuvres import FAIL, PASS, xs
from tests.rulesets.hh2.troops import BOLTER, gun, squad
from wartable.engine import events
from wartable.engine.audit.witness import examine
from wartable.engine.events import Reacted, Rolled, WeaponUsed
from wartable.rulesets.hh2.audit.allowances import Allowances
from wartable.rulesets.hh2.audit.reactions import Reactions
from wartable.rulesets.hh2.audit.witness import HeresyWitness
from wartable.rulesets.hh2.morale import morale_check
from wartable.rulesets.hh2.terms import CHARGED, FALLING_BACK, PINNED
from wartable.table.bulkheads import wall

RIFLE = gun("Assault 2")
CORNER = wall((29, 21), (29, 30), 0.5)
"""It hides a model at (31, 24) from one at (20, 20), but not one at (31, 20)."""


def gain(scene, reaction):
    (option,) = (each for asked in scene.asked for each in getattr(asked, "options", ()) if reaction in each.label)
    return option.forecast().gain


@pytest.mark.rule("hh2.zone-mortalis.reactions")
def test_the_three_reactions_take_the_place_of_the_core_ones(scene):
    ours, theirs = scene.face_off(squad(1, gun("Assault 1")), squad(1, BOLTER), inches=11)
    offers = []
    for act in (
        lambda: scene.move(ours, by=(1, 0)),
        lambda: scene.dice(hit=[1]).shoot(ours, theirs),
        lambda: scene.dice(charge=[1, 1]).charge(ours, theirs),
    ):
        act()
        offers.append([label.split()[0] for label in scene.offered("Reactions")[1:]])

    assert offers == [["Suppress"], ["Displace"], ["Brace"]]


@pytest.mark.rule("hh2.zone-mortalis.reactions")
def test_a_legions_advanced_reaction_stays(scene):
    warriors = squad(1, BOLTER, rules=["Legiones Astartes (Iron Warriors)"])
    ours, theirs = scene.face_off(squad(1, RIFLE), warriors, inches=11)

    scene.dice(hit=[1, 1]).shoot(ours, theirs)

    assert any("Bitter Fury" in label for label in scene.offered("Reactions"))


@pytest.mark.rule("hh2.reaction.suppress")
def test_suppressing_fire_is_snap_shots_that_pin(scene):
    ours, theirs = scene.face_off(squad(1, W=3), squad(1, RIFLE), inches=13)

    scene.dice(hit=[5, 6], wound=[6], save=[1], leadership=FAIL).move(ours, by=(1, 0), reaction="Suppress")

    assert ours.wounds == [2]
    assert ours.has(PINNED)
    assert not theirs.unit.statuses


@pytest.mark.rule("hh2.reaction.suppress")
@pytest.mark.parametrize(
    ("inches", "weapon", "terrain"),
    [(13.1, RIFLE, []), (8, RIFLE, [wall((25, 10), (25, 30))]), (8, gun('Assault 1, Blast (3")'), [])],
    ids=["too far", "out of sight", "no Snap Shot"],
)
def test_suppress_needs_a_snap_shot_at_an_enemy_in_sight_within_twelve_inches(scene, inches, weapon, terrain):
    ours, _ = scene.face_off(squad(), squad(1, weapon), inches=inches, terrain=terrain)

    scene.move(ours, by=(1, 0))

    assert scene.offered("Reactions") == []


def test_suppress_is_forecast_as_snap_shots(scene):
    ours, _ = scene.face_off(squad(5, rules=["Fearless"]), squad(3, RIFLE), inches=10)

    scene.move(ours, by=(1, 0))

    assert gain(scene, "Suppress") == pytest.approx(6 / 6 / 2 / 3 * 10)


@pytest.mark.rule("hh2.reaction.displace")
def test_a_unit_displaces_out_of_sight_and_is_not_shot(scene):
    ours, theirs = scene.face_off(squad(1, RIFLE), squad(), inches=10, terrain=[CORNER])

    scene.shoot(ours, theirs, reaction="Displace")

    assert theirs.positions[0].y > 21
    assert scene.events(WeaponUsed) == []


@pytest.mark.rule("hh2.reaction.displace")
def test_displacing_goes_by_the_highest_initiative_and_the_range_is_measured_afresh(scene):
    ours, theirs = scene.face_off(squad(1, BOLTER), squad(I=2) + squad(I=5), inches=10)
    scene.answer("Displace", scene.steps(theirs, [[(at.x + 5, at.y)] for at in theirs.positions]))

    scene.dice(hit=[1]).shoot(ours, theirs, reaction="Displace")

    assert [asked.allowance for asked in scene.asked if asked.rule == "Displace"] == [5]
    assert [each.attacks for each in scene.events(WeaponUsed)] == [1]


@pytest.mark.parametrize(("terrain", "helps"), [([CORNER], True), ([], False)])
def test_displace_is_forecast_to_help_only_if_it_escapes_some_fire(scene, terrain, helps):
    ours, theirs = scene.face_off(squad(1, RIFLE), squad(), inches=10, terrain=terrain)

    scene.dice(hit=[1, 1]).shoot(ours, theirs)

    assert (gain(scene, "Displace") > 0) == helps


@pytest.mark.rule("hh2.reaction.brace")
def test_a_braced_unit_passes_the_check_for_losing_the_combat_and_no_other(scene):
    ours, theirs = scene.face_off(squad(), squad(W=3), inches=4)

    scene.dice(leadership=PASS, charge=[3, 3]).charge(ours, theirs, reaction="Brace")
    scene.dice(hit=[6, 1, 1], wound=[6], save=[1]).fight()

    assert ours.has(CHARGED)
    assert [(each.passed, each.faces) for each in scene.events(events.Tested)][1:] == [(True, ())]
    assert not scene.dice(leadership=FAIL).run(morale_check(scene.battle, theirs.unit, why="a scare"))


@pytest.mark.rule("hh2.reaction.brace")
def test_a_unit_that_fails_to_brace_falls_back_on_one_die_and_regroups_before_the_charge_is_rolled(scene):
    ours, theirs = scene.face_off(squad(), squad(), inches=4)

    scene.dice(leadership=FAIL, fall_back=[5], charge=[3, 3]).charge(ours, theirs, reaction="Brace")

    assert xs(theirs) == [30]
    assert not theirs.has(FALLING_BACK)
    assert not ours.has(CHARGED)
    assert [each.purpose for each in scene.events(Rolled)] == ["fall back", "charge"]
    assert len(scene.events(Reacted)) == 1


@pytest.mark.rule("hh2.reaction.brace")
def test_it_halts_an_inch_from_the_edge(scene):
    ours, theirs = scene.muster([squad()], [squad()])
    scene.place(ours, (10, 20))
    scene.place(theirs, (4, 20))

    scene.dice(leadership=FAIL, fall_back=[6], charge=[1, 1]).charge(ours, theirs, reaction="Brace")

    assert xs(theirs) == [1.5]


def audited(scene, forge=lambda event: event):
    """What the audit of Reactions and moves makes of a scene, once each event has been forged."""
    told = list(map(forge, scene.battle.events))
    witness = HeresyWitness(scene.battle.setup, told[0])
    return " ".join(each.reason for each in examine(told, witness, [Reactions(witness), Allowances(witness)]))


def forging(kind, **fields):
    return lambda event: replace(event, **fields) if isinstance(event, kind) else event


def test_the_audit_allows_a_displacement_so_far_and_no_core_reaction(scene):
    ours, theirs = scene.face_off(squad(1, RIFLE), squad(), inches=10, terrain=[CORNER])

    scene.shoot(ours, theirs, reaction="Displace")

    assert audited(scene) == ""
    assert "may not Evade" in audited(scene, forging(Reacted, rule="Evade"))
    assert 'is due 4"' in audited(scene, forging(events.Moved, allowance=5))


def test_the_audit_allows_brace_only_before_the_charge_roll_and_on_one_die(scene):
    ours, theirs = scene.face_off(squad(), squad(), inches=6)

    scene.dice(leadership=FAIL, fall_back=[5], charge=[1, 1]).charge(ours, theirs, reaction="Brace")

    assert audited(scene) == ""
    assert "on 2 dice" in audited(scene, forging(Rolled, faces=(2, 3)))
    scene.battle.events.append(scene.battle.events.pop(scene.battle.events.index(scene.events(Reacted)[0])))
    assert "may not Brace" in audited(scene)
