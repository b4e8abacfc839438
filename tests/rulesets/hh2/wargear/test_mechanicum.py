import pytest

from tests.rulesets.hh2.manoeuvres import FAIL, melee, needed, xs
from tests.rulesets.hh2.missions.companies import transport
from tests.rulesets.hh2.troops import blade, gun, squad, vehicle
from wartable.engine import events
from wartable.rulesets.hh2.vehicles.terms import CREW_STUNNED
from wartable.rulesets.hh2.vehicles.transports import may_carry


def test_the_lorica_thallax_makes_no_sweeping_advance(scene):
    _, foe = melee(scene, squad(rules=["Lorica Thallax"]), squad(2, A=0, Sv="-"))

    scene.dice(hit=[6], wound=[6], leadership=FAIL, fall_back=[2, 2]).fight()

    assert (len(foe), scene.events(events.Rolled, purpose="sweep")) == (1, [])


@pytest.mark.parametrize(
    ("kind", "rules", "rides"),
    [("Infantry", [], True), ("Infantry", ["Pride of Place"], False), ("Infantry (Assassin)", [], False)],
)
def test_some_never_ride(scene, kind, rules, rides):
    riders, rhino, _ = scene.muster([squad(kind=kind, rules=rules), transport()], [squad()])

    assert may_carry(scene.battle, rhino.models[0], riders.unit) is rides


def test_an_incunabulan_jet_pack_moves_its_unit_after_shooting(scene):
    thallax, _ = scene.face_off(squad(rules=["Incunabulan Jet Pack"]), squad(), inches=30)
    scene.enter("shooting")

    scene.answer("Jet Pack", scene.steps(thallax, [[(26, 20)]])).end_phase()

    assert xs(thallax) == [26]


@pytest.mark.parametrize(("kind", "stunned"), [("Heavy 1", False), ("Heavy 1, Wrecker", True)])
def test_a_wrecker_adds_one_on_the_damage_table(scene, kind, stunned):
    firer, tank = scene.face_off(squad(1, gun(kind, s=9)), vehicle(), inches=10)

    scene.dice(hit=[6], penetration=[6], damage_table=[3]).shoot(firer, tank)

    assert CREW_STUNNED.on(scene.battle.models[tank.models[0]]) is stunned


def test_a_reinforced_structure_saves_against_shots_and_not_blows(scene):
    attacker = squad(1, gun("Assault 1", s=9), blade(s=9))
    ours, tank = scene.face_off(attacker, vehicle(rules=["Reinforced Structure"]), inches=3)

    scene.dice(hit=[6], penetration=[6], save=[5]).shoot(ours, tank)
    scene.dice(charge=[6, 6], hit=[6, 1], penetration=[1]).charge(ours, tank)
    scene.fight()

    assert (needed(scene, "save"), tank.wounds) == ([5], [2])
