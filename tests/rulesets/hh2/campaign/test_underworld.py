import pytest

from tests.rulesets.hh2.missions.reserves import ARRIVING, at, declare, reinforce
from tests.rulesets.hh2.troops import squad, tactical_squad
from wartable.engine.answers import IllegalAnswerError, Pointed
from wartable.engine.events import Deployed, NotApplied
from wartable.engine.setup import CampaignRule
from wartable.engine.state import Token
from wartable.rulesets.hh2.missions.reserves.declaring import hold_back
from wartable.rulesets.hh2.missions.reserves.flanking import place_flanking_markers
from wartable.rulesets.hh2.missions.terms import CANNOT_CHARGE, HELD_BACK
from wartable.table.measure import rectangle
from wartable.table.terrain import Kind, Terrain

pytestmark = pytest.mark.rule("hh2.stratagem.underworld-nexus")
NEXUS = "Underworld Nexus"
WOOD = Terrain(Kind.RUINS, rectangle(10, 10, 20, 20))


def dig(scene, *units, point=(50, 24), seat=0):
    """Muster, place the Sinkhole, and hold the first player's units in Reserve."""
    scene.campaign_rules = [CampaignRule("underworld-nexus", seat)]
    *ours, _ = scene.muster(units, [squad()], terrain=[WOOD])
    steps = scene.battle.mission.set_up
    scene.answer(NEXUS, *(["Place", Pointed(point)] if point else ["Do without"]))
    scene.run(steps[steps.index(place_flanking_markers) - 1](scene.battle))
    hold_back(scene.battle, [piece.unit for piece in ours])
    return ours


def suggested(decision):
    return decision.suggest()


def was_offered(scene):
    """For each unit that has come on, whether it could have used the Sinkhole."""
    ways = (asked for asked in scene.asked if asked.rule == ARRIVING and asked.prompt.startswith("How"))
    return [any("Sinkhole" in option.label for option in asked.options) for asked in ways]


def test_it_is_a_three_inch_marker_that_may_go_just_clear_of_terrain(scene):
    dig(scene, squad(), point=(21.6, 15))

    assert scene.battle.state.tokens == {"Sinkhole": Token((21.6, 15), 3)}


@pytest.mark.parametrize(("point", "why"), [((21.4, 15), "on any terrain"), ((1.4, 30), "wholly on the table")])
def test_it_may_not_go_over_terrain_or_the_edge(scene, point, why):
    with pytest.raises(IllegalAnswerError, match=why):
        dig(scene, squad(), point=point)


def test_it_need_not_be_placed(scene):
    dig(scene, squad(), point=None)
    reinforce(scene)

    assert (scene.battle.state.tokens, was_offered(scene)) == ({}, [False])


def test_a_unit_moves_on_from_its_rim_as_from_the_edge(scene):
    (ours,) = dig(scene, squad())
    reinforce(scene.answer(ARRIVING, "Move on from the Sinkhole", at(ours, (57.9, 24))))

    assert scene.events(Deployed, unit=ours.id, rule=NEXUS)
    assert ours.has(CANNOT_CHARGE)


def test_it_comes_no_further_than_its_move(scene):
    (ours,) = dig(scene, squad())

    with pytest.raises(IllegalAnswerError, match='within 7" of the Sinkhole'):
        reinforce(scene.answer(ARRIVING, "Move on from the Sinkhole", at(ours, (58.2, 24))))


def test_one_unit_uses_it_in_each_game_turn(scene):
    dig(scene, *[squad()] * 4)
    scene.answer(ARRIVING, "Bring on", "west edge", suggested, "Bring on", "Sinkhole")
    reinforce(scene.dice(reserves=[3, 3, 3, 2]), 2)
    reinforce(scene)

    assert was_offered(scene) == [True, True, False, True]


@pytest.mark.parametrize(
    "unit",
    [squad(kind="Cavalry"), squad() + squad(kind="Primarch"), squad() + squad(rules=["Bulky (2)"])],
    ids=["cavalry", "not all infantry", "one is bulky"],
)
def test_only_infantry_with_no_bulky_model_use_it(scene, unit):
    dig(scene, unit)
    reinforce(scene)

    assert was_offered(scene) == [False]


def test_the_enemy_cannot_use_it(scene):
    dig(scene, squad(), seat=1)
    reinforce(scene)

    assert was_offered(scene) == [False]


def test_one_scoring_unit_that_fits_is_suggested_for_reserve(scene):
    scene.campaign_rules = [CampaignRule("underworld-nexus", 0)]
    army = [squad(), tactical_squad(rules=["Bulky (2)"]), tactical_squad(2), tactical_squad(3)]
    pieces = scene.muster(army, army)
    declare(scene)

    assert [piece.id for piece in pieces if HELD_BACK.on(piece.unit)] == [2]


def test_a_zone_mortalis_has_none(scene):
    scene.campaign_rules = [CampaignRule("underworld-nexus", 0)]
    scene.muster([squad()], [squad()], mission="sector-control")

    assert scene.events(NotApplied, why="a Zone Mortalis has no Reserves")
