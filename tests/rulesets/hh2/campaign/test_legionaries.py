import pytest

from tests.rulesets.hh2.buildings.works import fortification
from tests.rulesets.hh2.missions.companies import begin, hero, play, slay, transport
from tests.rulesets.hh2.missions.reserves import declare, reinforce
from tests.rulesets.hh2.troops import gun, squad
from wartable.engine.events import NotApplied
from wartable.engine.missions.markers import put_marker
from wartable.engine.setup import CampaignRule
from wartable.rulesets.hh2.leadership import leadership
from wartable.rulesets.hh2.missions.boarding import load_transports
from wartable.rulesets.hh2.missions.company import detach
from wartable.rulesets.hh2.missions.forming import form_units
from wartable.rulesets.hh2.missions.terms import HELD_BACK
from wartable.rulesets.hh2.profiles import Stat
from wartable.rulesets.hh2.routines import run_for_every_unit
from wartable.rulesets.hh2.terms import CHARGED, Act, Fact, Phase, Timing

reserves = pytest.mark.rule("hh2.stratagem.inductii-reserves")
memories = pytest.mark.rule("hh2.stratagem.memories-of-the-crusade")
INDUCTII = squad(2, kind="Infantry (Inductii)", name="Inductii")
HEART = "Heart of the Legion"


def begin_moving(scene, player):
    begin(scene, 2, player)
    scene.enter(Phase.MOVEMENT)
    scene.run(run_for_every_unit(scene.battle, Timing.START_OF_PHASE))


def held_back(scene, *units):
    scene.campaign_rules = [CampaignRule("inductii-reserves", 0)]
    pieces = scene.muster(units, [INDUCTII])
    play(scene, load_transports)
    declare(scene)
    return pieces


def eagerness(scene, piece):
    """Whether it is Fearless, and its Strength on the charge."""
    scene.battle.give(piece.unit, CHARGED)
    return bool(scene.battle.allows(piece.unit, Act.PASS_MORALE_CHECKS)), scene.battle.stat(piece.models[0], Stat.S)


@reserves
def test_its_own_inductii_begin_in_reserve_and_no_others(scene):
    pieces = held_back(scene, INDUCTII, squad() + INDUCTII, squad())

    assert [HELD_BACK.on(piece.unit) for piece in pieces] == [True, True, False, False]


@reserves
def test_their_transport_waits_with_them_and_they_are_eager_as_it_arrives(scene):
    scene.answer("Embarking", "Embark Inductii")
    inductii, rhino, *_ = held_back(scene, INDUCTII, transport(), squad())
    assert HELD_BACK.on(rhino.unit)

    reinforce(scene)
    assert eagerness(scene, inductii) == (True, 5)


@reserves
def test_they_cannot_begin_in_a_building(scene):
    held_back(scene, INDUCTII, fortification(), squad())

    assert scene.offered("Embarking") == ["Embark Squad", "Start empty"]


@reserves
def test_they_are_fearless_and_furious_from_their_arrival_until_their_next_turn(scene):
    inductii, others, _ = held_back(scene, INDUCTII, squad())
    assert eagerness(scene, inductii) == (False, 4)

    reinforce(scene)
    assert (eagerness(scene, inductii), eagerness(scene, others)) == ((True, 5), (False, 4))
    begin_moving(scene, 1)
    assert eagerness(scene, inductii) == (True, 5)
    begin_moving(scene, 0)
    assert eagerness(scene, inductii) == (False, 4)


@pytest.mark.parametrize(
    ("rule", "army", "mission", "why"),
    [
        ("inductii-reserves", squad(), None, "the army has no Inductii"),
        ("inductii-reserves", INDUCTII, "sector-control", "a Zone Mortalis has no Reserves"),
        (
            "memories-of-the-crusade",
            squad(name="Tactical Support Squad"),
            None,
            "the army has no Legion Tactical Squad",
        ),
    ],
)
def test_one_that_can_do_nothing_says_why(scene, rule, army, mission, why):
    scene.campaign_rules = [CampaignRule(rule, 0)]
    scene.muster([army], [INDUCTII], mission=mission)

    assert scene.events(NotApplied, why=why)


def tactical(count, *rules):
    return squad(count, rules=rules, name="Legion Tactical Squad", Sv="-")


def remembering(scene, *units):
    scene.campaign_rules = [CampaignRule("memories-of-the-crusade", 0)]
    return scene.muster(units, [tactical(11)])


def is_inexorable(scene, piece):
    return leadership(scene.battle, piece.unit, frozenset({Fact.MORALE_CHECK}), lost_by=2)[0] == 7


@memories
def test_its_own_tactical_squads_of_ten_are_inexorable(scene):
    pieces = remembering(scene, tactical(9), tactical(10), tactical(11), squad(11, name="Tactical Support Squad"))
    begin_moving(scene, 0)
    begin_moving(scene, 1)

    assert [is_inexorable(scene, piece) for piece in pieces] == [False, True, True, False, False]


@memories
def test_they_are_counted_only_as_their_own_turn_begins(scene):
    ours, _ = remembering(scene, tactical(10))
    begin_moving(scene, 1)
    assert not is_inexorable(scene, ours)

    begin_moving(scene, 0)
    slay(scene, ours.models[:1])
    begin_moving(scene, 1)
    assert is_inexorable(scene, ours)
    begin_moving(scene, 0)
    assert not is_inexorable(scene, ours)


@memories
def test_a_character_who_has_joined_is_counted(scene):
    ours, *_ = remembering(scene, tactical(9), hero())
    play(scene, form_units)
    begin_moving(scene, 0)

    assert is_inexorable(scene, ours)


@memories
def test_one_who_leaves_is_inexorable_only_until_the_next_count(scene):
    ours, leader, _ = remembering(scene, tactical(10), hero())
    play(scene, form_units)
    begin_moving(scene, 0)
    detach(scene.battle, leader.unit, ours.unit, rule="Test")
    assert is_inexorable(scene, leader)

    begin_moving(scene, 0)
    assert (is_inexorable(scene, ours), is_inexorable(scene, leader)) == (True, False)


@memories
@pytest.mark.parametrize(
    ("count", "rules", "by_a_marker", "strength", "needs"),
    [
        (10, [], False, 4, None),
        (11, [], True, 4, 6),
        (11, [], False, 8, None),
        (11, ["Feel No Pain (5+)"], False, 4, 4),
        (11, [HEART], False, 4, 6),
        (11, [HEART], True, 4, 5),
        (11, [HEART, "Feel No Pain (5+)"], True, 4, 3),
        (11, [HEART, "Feel No Pain (3+)"], True, 4, 2),
    ],
)
def test_more_than_ten_feel_less_pain(scene, count, rules, by_a_marker, strength, needs):
    scene.campaign_rules = [CampaignRule("memories-of-the-crusade", 0)]
    ours, firer = scene.face_off(tactical(count, *rules), squad(1, gun("Assault 2", s=strength)), inches=20)
    if by_a_marker:
        put_marker(scene.battle, 0, (20, 27), rule="Test")
    begin_moving(scene, 0)
    begin(scene, 2, 1)
    scene.dice(hit=[6, 6], wound=[6, 6], mitigation=[needs - 1, needs] if needs else []).shoot(firer, ours)

    assert count - len(ours) == (1 if needs else 2)
