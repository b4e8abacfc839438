import pytest

from tests.rulesets.hh2.firing_range import fired
from tests.rulesets.hh2.manoeuvres import FAIL, PASS, needed
from tests.rulesets.hh2.missions.companies import enrol
from tests.rulesets.hh2.missions.reserves import ARRIVING, at, reinforce
from tests.rulesets.hh2.troops import BOLTER, gun, squad, vehicle
from wartable.engine import events
from wartable.rulesets.hh2.audit.attacks import Attacks
from wartable.rulesets.hh2.audit.witness import HeresyWitness
from wartable.rulesets.hh2.missions.terms import HELD_BACK
from wartable.rulesets.hh2.reactions.allotment import reactions_left
from wartable.rulesets.hh2.shooting.guns import guns_of

pytestmark = pytest.mark.rule("hh2.wargear.auspectre")
STUBBER = gun("Heavy 3", inches=36, s=5, name="Stubber")
CANNON = gun("Heavy 1", inches=36, s=7, name="Cannon")
TANK = vehicle(STUBBER, CANNON, BS=1)


def watch(scene, watchers=None, tank=TANK, *, tank_y=28, is_own=True):
    """A unit will arrive at (2, 20). The watchers are 19" from there, and the Vehicle is north of them."""
    watchers = watchers or squad(rules=["Auspectre"])
    if is_own:
        arrival, rest, sentry, hull = enrol(scene, [squad(), squad()], [watchers, tank])
    else:
        arrival, rest, hull, sentry = enrol(scene, [squad(), squad(), tank], [watchers])
    scene.battle.note(arrival.unit, HELD_BACK)
    scene.line_up(rest, 10, 45)
    scene.line_up(sentry, 22)
    scene.place(hull, (22, tank_y))
    scene.answer(ARRIVING, at(arrival, (2, 20)))
    return arrival, sentry, hull


def unsound_attacks(scene):
    witness = HeresyWitness(scene.battle.setup, scene.battle.events[0])
    check, faults = Attacks(witness), []
    for event in scene.battle.events:
        faults += check.faults(event)
        witness.follow(event)
    return faults


@pytest.mark.parametrize("is_own", [True, False])
def test_it_intercepts_at_no_cost_with_a_defensive_weapon_of_either_side(scene, is_own):
    arrival, sentry, _ = watch(scene, is_own=is_own)

    reinforce(scene.answer("Reactions", "firing the Stubber").dice(leadership=PASS, hit=[3, 1, 1], wound=[3], save=[1]))

    assert (len(arrival), fired(scene), needed(scene, "hit")) == (0, [("Stubber", 3)], [3])
    assert [event.unit for event in scene.events(events.Reacted)] == [sentry.id]
    assert (reactions_left(scene.battle, 1), unsound_attacks(scene)) == (1, [])


@pytest.mark.parametrize(("test", "shots"), [(PASS, {"Stubber": 3, "Bolter": 1}), (FAIL, {"Bolter": 1})])
def test_its_bearer_gives_up_its_own_weapon_and_the_rest_of_the_unit_fires_either_way(scene, test, shots):
    watch(scene, squad(1, BOLTER, rules=["Auspectre"]) + squad(1, BOLTER))

    reinforce(scene.answer("Reactions", "firing the Stubber").dice(leadership=test, hit=[1] * sum(shots.values())))

    assert dict(fired(scene)) == shots


@pytest.mark.parametrize(
    ("tank", "tank_y", "offers"),
    [
        (TANK, 34, 1),
        (TANK, 34.1, 0),
        (vehicle(CANNON), 28, 0),
        (vehicle(gun("Assault 1", inches=12)), 28, 0),
        (vehicle((STUBBER, "Hull (Front)")), 28, 0),
    ],
)
def test_the_weapon_must_be_near_defensive_and_bear_on_the_arrival(scene, tank, tank_y, offers):
    watch(scene, tank=tank, tank_y=tank_y)

    reinforce(scene)

    assert sum("firing the" in label for label in scene.offered("Reactions")) == offers


def test_a_weapon_of_one_use_is_spent_for_its_vehicle(scene):
    _, sentry, hull = watch(scene, tank=vehicle(gun("Heavy 1, One Use", name="Missile")))

    reinforce(scene.answer("Reactions", "firing the Missile").dice(leadership=PASS, hit=[1]))

    assert guns_of(scene.battle, hull.models[0]) == guns_of(scene.battle, sentry.models[0]) == ()


def test_a_borrowed_blast_is_aimed_by_the_borrower(scene):
    arrival, *_ = watch(scene, tank=vehicle(gun("Heavy 1, Blast", name="Mortar")), is_own=False)

    reinforce(scene.answer("Reactions", "firing the Mortar").dice(leadership=PASS, scatter=[6], wound=[6], save=[1]))

    assert len(arrival) == 0
