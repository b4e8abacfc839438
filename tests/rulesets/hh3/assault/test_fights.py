import pytest

from tests.rulesets.hh3.assault.melees import against_a_hull, blows, bystander, fights, melee
from tests.rulesets.hh3.troops import blade, squad, together, vehicle
from wartable.dice import Dice
from wartable.engine import events
from wartable.engine.answers import Shared
from wartable.rulesets.heresy.terms import LOCKED
from wartable.rulesets.hh3.assault.combats import combats, lock
from wartable.rulesets.hh3.assault.engagement import engaged_with
from wartable.rulesets.hh3.casualties import destroy
from wartable.rulesets.hh3.profiles import Modifier
from wartable.rulesets.hh3.terms import SUPPRESSED, Phase

KRAK = blade("Detonation", sm=4, name="Krak grenades")


@pytest.mark.rule("hh3.core.combat-initiative")
@pytest.mark.parametrize(("modifier", "step"), [(1, 5), (-2, 2), (Modifier(Dice(plus=1)), 1), (-5, 0)])
def test_a_weapon_modifies_the_step_at_which_its_bearer_strikes(scene, modifier, step):
    ours, _ = melee(scene, squad(1, blade(im=modifier)), squad())
    fights(scene.dice(hit=[1, 1]))
    used = scene.events(events.WeaponUsed)
    assert used[step < 4].unit == ours.id
    assert used[step < 4].rule == f"Initiative Step {step}"


@pytest.mark.rule("hh3.core.combat-initiative")
def test_a_status_makes_the_quickest_strike_last(scene):
    ours, theirs = melee(scene, squad(1, blade(im=3), sav=None), squad(I=2))
    scene.battle.give(ours.unit, SUPPRESSED)
    fights(scene.dice(hit=[4], wound=[4]))
    assert (blows(scene), len(ours)) == ([(theirs.id, 1)], 0)


@pytest.mark.rule("hh3.core.combat-initiative")
def test_those_slain_in_a_step_still_strike_in_it(scene):
    ours, theirs = melee(scene, squad(sav=None), squad(sav=None))
    fights(scene.dice(hit=[4, 4], wound=[4, 4]))
    assert len(ours) == len(theirs) == 0


@pytest.mark.rule("hh3.core.engaged-and-locked-in-combat")
def test_only_those_within_two_inches_of_the_front_rank_are_engaged(scene):
    ours, theirs = scene.muster([squad(3)], [squad()])
    scene.place(ours, (20, 20), (17, 20), (16, 20))
    scene.place(theirs, (21, 20))
    assert engaged_with(scene.battle, ours.unit, theirs.unit) == ours.models[:2]


def test_models_pile_in_their_initiative_before_striking_and_again_at_the_end(scene):
    ours, theirs = scene.muster([squad(2, I=2)], [bystander()])
    scene.place(ours, (20, 20), (21, 26))
    scene.place(theirs, (21, 20))
    lock(scene.battle, ours.unit, [theirs.unit], rule="Test")
    fights(scene.dice(hit=[1]))
    assert blows(scene) == [(ours.id, 1)]
    assert [move.allowance for move in scene.events(events.Moved, rule="Pile-in")] == [2, 2]
    assert ours.positions[1].y == pytest.approx(22, abs=0.1)


def test_each_weapon_is_a_strike_group_and_the_deadliest_is_suggested(scene):
    melee(scene, squad(2, blade(name="Knife"), blade(ap=2, name="Axe")), bystander(count=2))
    fights(scene.dice(hit=[1, 1]).answer("Melee Weapons", Shared((1, 1))))
    assert sorted(event.weapon for event in scene.events(events.WeaponUsed)) == ["Axe", "Knife"]
    assert scene.asked[0].suggest() == Shared((0, 2))


def test_units_joined_by_base_contact_are_one_combat_and_a_model_picks_its_target(scene):
    ours, left, right = scene.muster([squad()], [bystander(), bystander(sav=None)])
    for piece, x in ((left, 19), (ours, 20), (right, 21)):
        scene.place(piece, (x, 20))
    lock(scene.battle, ours.unit, [left.unit, right.unit], rule="Test")
    fights(scene.dice(hit=[1]))
    assert scene.events(events.CombatBegan)[0].units == (ours.id, left.id, right.id)
    assert scene.events(events.WeaponUsed)[0].target == right.id


@pytest.mark.rule("hh3.core.engaged-and-locked-in-combat")
def test_a_unit_whose_enemy_is_gone_is_free_when_the_phase_ends(scene):
    ours, theirs = melee(scene, squad(), squad())
    destroy(scene.battle, theirs.unit, rule="Test")
    scene.end_phase()
    assert not ours.has(LOCKED)


def test_a_vehicle_is_struck_on_its_rear_and_only_in_its_enemys_turn(scene):
    _, tank = against_a_hull(scene, squad(1, blade(sm=1, d=2)), vehicle())
    fights(scene.dice(hit=[2], penetration=[6]))
    assert tank.wounds == [3]
    scene.next_turn()
    scene.enter(Phase.ASSAULT)
    assert combats(scene.battle) == []


@pytest.mark.rule("hh3.special.detonation")
def test_detonation_is_for_vehicles(scene):
    against_a_hull(scene, squad(1, KRAK), vehicle())
    fights(scene.dice(hit=[1]))
    assert scene.events(events.WeaponUsed)[0].weapon == "Krak grenades"


@pytest.mark.rule("hh3.special.detonation")
@pytest.mark.parametrize(("movement", "weapon"), [(7, "Basic close combat weapon"), (0, "Krak grenades")])
def test_detonation_is_no_use_against_troops_that_can_move(scene, movement, weapon):
    melee(scene, squad(1, KRAK), bystander(M=movement))
    fights(scene.dice(hit=[1]))
    assert scene.events(events.WeaponUsed)[0].weapon == weapon


@pytest.mark.rule("hh3.special.reaping-blow")
@pytest.mark.parametrize(
    ("enemy", "attacks"),
    [
        (bystander(), 1),
        (together(bystander(), bystander()), 3),
        (bystander(rules=["Bulky (2)"]), 3),
        (bystander(kind="Walker", W=2), 3),
    ],
)
def test_reaping_blow_adds_attacks_when_outnumbered(scene, enemy, attacks):
    ours, _ = melee(scene, squad(1, blade("Reaping Blow (2)")), enemy)
    fights(scene.dice(hit=[1] * attacks))
    assert blows(scene) == [(ours.id, attacks)]


def test_a_limited_weapon_is_used_up(scene):
    melee(scene, squad(1, blade("Limited (1)", ap=2, name="Lance")), bystander())
    for _ in range(2):
        fights(scene.dice(hit=[1]))
        scene.next_turn()
        scene.enter(Phase.ASSAULT)
    assert [event.weapon for event in scene.events(events.WeaponUsed)] == ["Lance", "Basic close combat weapon"]
