import pytest

from tests.rulesets.hh3.assault.melees import challenges, charges, hero, melee
from tests.rulesets.hh3.missions.fields import CRUCIBLE, call_reserves, mark, victory
from tests.rulesets.hh3.shooting.gunnery import fire, fire_and_check_morale, fired
from tests.rulesets.hh3.troops import BOLTER, gun, squad, together
from wartable.engine import events
from wartable.rulesets.hh3.assault.terms import DISGRACED, DUELLING
from wartable.rulesets.hh3.faction_terms import HERALD, WARP_RIFT
from wartable.rulesets.hh3.missions.reserves.declaring import hold_in_reserves
from wartable.rulesets.hh3.movement.company import may_join
from wartable.rulesets.hh3.reactions.allotment import allotment, may_react, reactions_left
from wartable.rulesets.hh3.statuses import afflict
from wartable.rulesets.hh3.terms import PINNED, STUNNED, Act

COMMAND = "Infantry (Command, Malefic)"


def daemons(count=5, *weapons, **options):
    return squad(count, *weapons, **{"kind": "Infantry (Malefic)", "inv": 4} | options)


@pytest.mark.parametrize(("rules", "left"), [([], 2), (["Totem of Dominion"], 4)])
def test_daemons_lose_wounds_with_no_save_in_place_of_a_status(scene, rules, left):
    ours, _ = scene.face_off(together(daemons(4), daemons(1, rules=rules)), squad(), inches=10)
    afflict(scene.battle, ours.unit, PINNED, rule="Test")
    scene.dice(instability=[] if rules else [6]).run(None)
    assert (len(ours), ours.has(PINNED)) == (left, False)


def test_no_special_rule_lowers_a_daemons_nerve(scene):
    ours, _ = scene.face_off(squad(1, gun("Stun (3)"), rules=["Fear (2)"]), daemons(), inches=5)
    scene.dice(hit=[6], wound=[1], cool=[3, 4])
    fire_and_check_morale(scene, ours)
    assert [(each.against, each.passed) for each in scene.events(events.Tested)] == [(7, True)]


def test_daemons_and_mortals_do_not_mix(scene):
    herald, mortal, fiends, men, _ = scene.muster([hero(kind=COMMAND), hero(), daemons(), squad()], [squad()])
    pairs = (herald, fiends), (herald, men), (mortal, fiends)
    assert [may_join(scene.battle, one.unit, other.unit) for one, other in pairs] == [True, False, False]


def test_a_daemon_that_refuses_a_challenge_is_wounded_and_not_disgraced(scene):
    _, theirs = melee(scene, hero(), hero(kind=COMMAND))
    scene.answer("Declare Challenge", "Challenge with").answer("Accept Challenge", "Refuse").dice(instability=[1])
    challenges(scene)
    assert (theirs.wounds, DISGRACED.on(scene.battle.models[theirs.models[0]])) == ([2], False)


def test_champions_of_the_dominion_neither_pass_nor_refuse(scene):
    bound = hero(rules=["Champion of the Dominion"], A=0)
    ours, _ = melee(scene, together(hero(), bound), bound)
    scene.dice(focus=[6, 1]).answer("Face-Off", "No Gambit", "No Gambit")
    challenges(scene)
    assert DUELLING.on(scene.battle.models[ours.models[1]])
    assert not scene.offered("Declare Challenge") + scene.offered("Accept Challenge")


@pytest.mark.parametrize("trait", ["Champion of the Ruinstorm", "Master of the Legion"])
def test_an_armys_lords_give_it_one_more_reaction_point_between_them(scene, trait):
    scene.muster([hero(traits=[trait]), hero(traits=[trait])], [squad()])
    assert [allotment(scene.battle, player) for player in (0, 1)] == [3, 2]


@pytest.mark.parametrize(
    ("faces", "points"), [([3, 4], 3), ([2, 4], 3), ([2, 3], 4), ([1, 3], 5), ([1, 2], 5), ([3, 5], 0)]
)
def test_desecrators_gain_line_by_the_margin_of_a_check_or_suffer_perils(scene, faces, points):
    ours, _ = scene.face_off(squad(3, rules=["Desecrators"]), squad(), inches=20, mission=CRUCIBLE)
    mark(scene, (18, 20))
    scene.dice(willpower=faces, perils=[] if points else [3]).answer("Desecrators", "Make")
    assert (victory(scene)[0], ours.has(STUNNED)) == (points, not points)


@pytest.mark.parametrize(("faces", "dares"), [([3, 4], True), ([4, 4], False)])
def test_primal_terror_may_stun_a_unit_that_would_charge(scene, faces, dares):
    ours, _ = scene.face_off(squad(), daemons(1, rules=["Primal Terror"]), inches=2)
    scene.dice(leadership=faces).answer("Declare Charge", "Charge")
    charges(scene)
    assert (scene.battle.is_engaged(ours.unit), ours.has(STUNNED)) == (dares, not dares)


def test_a_reaction_that_primal_terror_prevents_costs_nothing(scene):
    ours, theirs = scene.face_off(daemons(1, gun(), rules=["Primal Terror"]), squad(1, BOLTER), inches=10)
    scene.dice(leadership=[4, 4], hit=[1])
    fire(scene, ours, reaction="Return Fire")
    assert (fired(scene, theirs), theirs.has(STUNNED), reactions_left(scene.battle, 1)) == ([], True, 2)


def test_a_unit_that_primal_terror_balks_and_cannot_stun_does_not_try_again(scene):
    ours, theirs = scene.face_off(daemons(1, gun(), rules=["Primal Terror"]), daemons(5, BOLTER), inches=10)
    scene.dice(leadership=[6, 6], hit=[1], instability=[1])
    fire(scene, ours, reaction="Return Fire")
    assert not may_react(scene.battle, theirs.unit, ours.unit)


def test_a_heralds_chosen_unit_comes_through_a_rift_beside_it_untested_and_may_charge(scene):
    herald, host, rest, enemy = scene.muster([hero(rules=[HERALD]), daemons(20), daemons()], [squad()])
    battle = scene.battle
    scene.perform(hold_in_reserves(0))
    assert (host.has(WARP_RIFT), rest.has(WARP_RIFT)) == (True, False)
    scene.place(herald, (30, 24))
    scene.place(enemy, (45, 24))
    call_reserves(scene)
    assert battle.in_contact(host.unit, herald.unit)
    assert not battle.forbids(host.unit, Act.CHARGE)
