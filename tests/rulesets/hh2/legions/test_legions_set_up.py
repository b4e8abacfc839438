"""What the Legions' rules change before the battle: the first turn, and where units must begin."""

import pytest

from tests.rulesets.hh2.legionaries import of
from tests.rulesets.hh2.missions.companies import play
from tests.rulesets.hh2.troops import squad, vehicle
from wartable.engine.events import NotApplied
from wartable.rulesets.hh2.missions.boarding import load_transports
from wartable.rulesets.hh2.missions.company import welcomes
from wartable.rulesets.hh2.missions.preparation import advantaged, roll_for_strategic_advantage, seize_the_initiative
from wartable.rulesets.hh2.missions.reserves.arriving import roll_for_reserves
from wartable.rulesets.hh2.missions.reserves.declaring import declare_actions, hold_in_reserve

RECON = squad(rules=["Recon Company"])


def carrier(kind="Vehicle (Transport)", capacity=10, **more):
    return vehicle(kind=kind, Capacity=capacity, **more)


@pytest.mark.parametrize(
    ("unit", "dice", "winner"),
    [(of("White Scars"), [4, 1, 5], 1), (RECON, [4, 1, 5], 1), (RECON, [4, 5], 1), (squad(), [4, 1], 0)],
)
def test_white_scars_and_a_recon_company_have_a_second_die_for_the_first_turn(scene, unit, dice, winner):
    scene.muster([squad()], [unit])

    play(scene.dice(roll_off=dice), roll_for_strategic_advantage)

    assert advantaged(scene.battle) == winner


@pytest.mark.parametrize(
    ("unit", "dice", "first"),
    [
        (of("White Scars"), [1, 6], 1),
        (of("White Scars"), [3, 3], 0),
        (RECON, [1, 6], 1),
        (squad(rules=["Fury of the Ancients"]), [], 0),
    ],
)
def test_some_armies_seize_the_initiative_more_easily_and_the_ancients_never(scene, unit, dice, first):
    scene.muster([squad()], [unit])

    play(scene.dice(seize=dice), seize_the_initiative)

    assert scene.battle.state.order[0] == first


def test_an_armoured_spearhead_loses_the_infantry_that_it_has_no_room_for(scene):
    rite = ["Armoured Spearhead"]
    ours = [squad(5, rules=rite), squad(10, rules=rite), squad(4, rules=rite), carrier(), carrier(capacity=5)]
    five, ten, four, large, small, _ = scene.muster(ours, [squad()])

    play(scene, load_transports)

    assert (five.unit.inside, ten.unit.inside) == (small.models[0], large.models[0])
    assert not four


@pytest.mark.parametrize(
    ("rite", "berth"),
    [
        ("Angel's Wrath", carrier("Vehicle (Flyer, Transport)")),
        ("Sky-Hunter Phalanx", carrier("Vehicle (Flyer, Transport)")),
        ("Underworld Assault", carrier(name="Termite Assault Drill")),
    ],
)
def test_infantry_have_no_choice_but_the_transport_that_their_rite_names(scene, rite, berth):
    men, _, ride, _ = scene.muster([squad(5, rules=[rite]), carrier(), berth], [squad()])

    play(scene, load_transports)

    assert men.unit.inside == ride.models[0]
    assert not scene.asked


def test_infantry_that_lack_the_flyer_that_they_must_ride_are_reported(scene):
    men, _ = scene.muster([squad(rules=["Angel's Wrath"])], [squad()])

    play(scene, load_transports)

    assert len(men) == len(scene.events(NotApplied, rule="Angel's Wrath")) == 1


@pytest.mark.parametrize(
    ("rules", "answers", "arrives"),
    [(["Angel's Wrath"], [], True), (["Angel's Wrath"], ["Stay"], False), ([], [], False)],
)
def test_the_flyers_of_an_angels_wrath_may_arrive_in_the_first_turn(scene, rules, answers, arrives):
    flyer, _ = scene.muster([carrier("Vehicle (Flyer, Transport)", rules=rules)], [squad()])
    scene.perform(hold_in_reserve(0))
    scene.enter("movement")

    scene.answer("Angel's Wrath", *answers).perform(roll_for_reserves())

    assert scene.battle.on_table(flyer.unit) == arrives


@pytest.mark.parametrize(
    ("rite", "offered"),
    [
        ("Brethren of Iron", {"Deep Strike Assault", "Flanking Assault", "Reserves"}),
        ("The Stone Gauntlet", {"Reserves"}),
        ("Underworld Assault", set()),
    ],
)
def test_some_rites_close_ways_of_arriving(scene, rite, offered):
    scene.muster([squad(rules=[rite, rule]) for rule in ("Deep Strike", "Infiltrate", "Stubborn")], [squad()])

    scene.perform(declare_actions(0))
    scene.perform(hold_in_reserve(0))

    assert {decision.rule for decision in scene.asked} == offered


def test_a_wolf_of_luna_joins_only_his_own_legion(scene):
    wolf = of("Sons of Horus", rules=["Wolf of Luna", "Independent Character"])
    lord, sons, fists, _ = scene.muster([wolf, of("Sons of Horus"), of("Imperial Fists")], [squad()])

    assert [welcomes(scene.battle, host.unit, lord.unit) for host in (sons, fists)] == [True, False]
