"""What a Deep Strike does for jump packs, and who may answer a giant's arrival."""

import pytest

from tests.rulesets.hh2.manoeuvres import charge_distances
from tests.rulesets.hh2.missions.companies import enrol
from tests.rulesets.hh2.missions.reserves import declare, reinforce
from tests.rulesets.hh2.troops import BOLTER, squad, vehicle
from wartable.engine.answers import Pointed

DEEP_STRIKE = "Deep Strike Assault"
WARHAWKS = squad(rules=["Legion Warhawk Jump Pack"])


def drop(scene, unit, enemy):
    """A unit comes down at (40, 24), ten inches from the middle of an enemy."""
    arrival, deployed, waiting = enrol(scene, [unit, squad()], [enemy])
    declare(scene, {DEEP_STRIKE: [0]})
    scene.place(deployed, (2, 46))
    scene.place(waiting, (50, 24))
    reinforce(scene.answer(DEEP_STRIKE, Pointed((40, 24))).dice(scatter=[6]))
    return arrival, waiting


@pytest.mark.rule("hh2.wargear.legion-warhawk-jump-pack")
@pytest.mark.parametrize(("unit", "inches"), [(WARHAWKS, 10), (WARHAWKS + squad(rules=["Deep Strike"]), 8)])
def test_jump_packs_that_deep_strike_are_activated_for_the_charge(scene, unit, inches):
    arrival, enemy = drop(scene, unit, squad())

    scene.dice(charge=[4, 4]).charge(arrival, enemy)

    assert charge_distances(scene) == [inches]


@pytest.mark.rule("hh2.reaction.interceptor")
@pytest.mark.parametrize(("wounds", "offered"), [(7, False), (8, True)])
def test_a_super_heavy_intercepts_only_a_giant(scene, wounds, offered):
    drop(scene, squad(W=wounds, rules=["Deep Strike"]), vehicle(BOLTER, kind="Vehicle (Super-heavy)"))

    assert bool(scene.offered("Reactions")) == offered
