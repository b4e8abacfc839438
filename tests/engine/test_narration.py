from typing import get_args

import pytest

from tests.engine import giant, skirmish
from tests.engine.skirmish import CHAMPION, FIRST_SQUAD, RAIDERS, TANK
from wartable.engine import events
from wartable.engine.narration.lines import Kind, Tone
from wartable.engine.narration.names import TIMES, told_apart
from wartable.engine.narration.narrator import narrate
from wartable.engine.narration.summary import Objective, Tally, summarise
from wartable.engine.state import Token
from wartable.table.bulkheads import closed, door, opened
from wartable.table.measure import Position

HISTORY = skirmish.history()
REPORT = narrate(skirmish.setup(), HISTORY)
TEXTS = [line.text for line in REPORT]
BY_AGREEMENT = [
    events.Intervened(0, "a house\nrule", rule="Umpire"),
    events.Wounded(0, 1, 0, rule="Umpire"),
    events.Slain(0, rule="Umpire"),
    events.Intervened(1, rule="Umpire"),
    events.Restored(0, FIRST_SQUAD, Position(5, 5), rule="Umpire"),
    events.Rearranged(skirmish.in_line(range(2), 10, 10), rule="Umpire"),
    events.Conceded(1, rule="Concession"),
]
DOOR = opened(door((4, 5), (6, 5)))
AMONG_DOORS = [
    events.TerrainAltered(0, DOOR, "door opens", FIRST_SQUAD, rule="Doors"),
    events.TerrainAltered(0, closed(DOOR), "door closes", rule="System Override"),
]
INCOME = [events.Gained(0, 2, 5, "RP", rule="Income"), events.Gained(0, -5, 0, "RP", rule="Income")]
RETURN = [events.Returned(FIRST_SQUAD, rule="Reinforcements")]
TOKENS = [
    events.TokenPlaced("the Shrine", Token((4, 5), 2), rule="Shrines"),
    events.TokenRemoved("the Shrine", "Razed", rule="Shrines"),
]


def told(*history):
    """The lines for some events that follow the muster."""
    return [line for line in narrate(skirmish.setup(), [skirmish.muster(), *history]) if line.events != (0,)]


def test_a_token_comes_and_goes_by_its_name():
    placed, removed = (line.text for line in told(*TOKENS))

    assert placed.startswith("The Shrine is at")
    assert removed.startswith("The Shrine is Razed")


def test_a_destroyed_unit_returns():
    assert "returns at full strength" in told(*RETURN)[0].text


def test_a_store_of_points_grows_and_shrinks():
    gain, loss = (line.text for line in told(*INCOME))

    assert "gains 2 RP, and has 5" in gain
    assert "loses 5 RP, and has 0" in loss


def test_every_kind_of_event_has_words_of_its_own():
    kinds = set(get_args(events.Event)) - {events.GroundMarked, events.ZoneExtended}  # they are only drawn
    history = HISTORY + BY_AGREEMENT + AMONG_DOORS + INCOME + TOKENS + giant.HISTORY + RETURN

    assert {type(event) for event in history} == kinds
    assert not [text for text in TEXTS if text.split()[0] in {kind.__name__ for kind in kinds}]


def test_altered_terrain_is_told_with_its_place_and_whoever_altered_it():
    assert [line.text for line in told(*AMONG_DOORS)] == [
        "Line Squad 1: the door opens at (5, 5) [Doors]",
        "The door closes at (5, 5) [System Override]",
    ]


def test_an_umpire_action_is_told_with_its_effects_beneath_it():
    assert [(line.kind, line.text) for line in told(*BY_AGREEMENT)] == [
        (Kind.ACTION, "By agreement, the umpire steps in for Wardens: a house rule"),
        (Kind.STEP, f"Line Squad 1 loses 1 {TIMES} Sergeant, leaving 2 [Umpire]"),
        (Kind.ACTION, "By agreement, the umpire steps in for Reavers"),
        (Kind.STEP, "Line Squad 1 gets back Sergeant [Umpire]"),
        (Kind.STEP, "Moved by hand: 2 models of Line Squad 1 [Umpire]"),
        (Kind.ACTION, "Reavers concedes"),
    ]


def test_every_event_is_told_but_for_the_bounds_of_phases():
    covered = {index for line in REPORT for index in line.events}
    untold = [event for index, event in enumerate(HISTORY) if index not in covered]

    assert [event for event in untold if not isinstance(event, events.PhaseEnded)] == [
        events.PhaseBegan(1, 0, "assault")
    ]


def test_the_unapplied_rules_come_before_the_battle():
    assert TEXTS.index("Rules not applied, or not in full: Deep Strike and Fear") < TEXTS.index("Deployment")


def test_a_volley_gives_its_dice_and_merges_its_saves_and_casualties():
    start = TEXTS.index("Wardens: Shooting") + 1

    assert [(line.kind, line.text) for line in REPORT[start : start + 9]] == [
        (Kind.ACTION, 'Line Squad 1 declares shooting at Raiders, 20.7" away'),
        (Kind.STEP, f"3 {TIMES} Rifle: 6 shots [Rapid Fire]"),
        (Kind.DETAIL, "To Hit 3+ at -1: 6 5 4 4 | 2 1 (4 of 6)"),
        (Kind.DETAIL, "Wound 4+: 6 2→5 4 | 1→3 (3 of 4) [re-roll: Shred]"),
        (Kind.DETAIL, "Cover Save does not apply: the weapon ignores cover"),
        (Kind.DETAIL, "Armour Save 3+: 4 | 2 1 (1 of 3)"),
        (Kind.DETAIL, f"Raiders loses 2 {TIMES} Raider, leaving 1"),
        (Kind.STEP, "Raiders fails its Pinning test: 5 4 against 7"),
        (Kind.STEP, "Raiders is now Pinned [Pinning]"),
    ]


@pytest.mark.parametrize(
    "text",
    [
        'Line Squad 1 moves 6" of 7" [Movement]',
        'Line Squad 1 moves 20.7" of 21" towards Raiders [Charge]',
        'Champion moves 4" away from Tank [Withdraw]',
        "Tank rolls 2 3 -4 = 1 [Scatter]",
        'The 5" marker scatters 1" and covers 1 model [Blast]',
        "Champion loses 2 Wounds (1 left)",
        f"Raiders loses 1 {TIMES} Raider, and is destroyed",
        "Wardens scores 2 VP for Objective 1 [Hold Ground]",
    ],
)
def test_a_deed_takes_one_line(text):
    assert TEXTS.count(text) == 1


def test_the_score_follows_each_turn():
    assert [line.text for line in REPORT if line.kind is Kind.SCORE] == [
        "Score: Wardens (2 VP), Reavers (0 VP)",
        "Score: Wardens (2 VP), Reavers (0 VP)",
        "Score: Wardens (3 VP), Reavers (0 VP)",
    ]


def test_saves_on_other_terms_are_told_apart_on_the_one_line():
    shrug = events.Rolled("mitigation", 1, (5,), RAIDERS, 5, need=5, passed=1, rule="Feel No Pain")

    (line,) = told(skirmish.save(5, 1), shrug, skirmish.save(5, 6))

    assert line.text == "Armour Save 3+: 6 | 1 (1 of 2); Feel No Pain 5+: 5 (1 of 1)"
    assert line.events == (1, 2, 3)


def test_a_save_that_is_denied_and_also_rolled_is_denied_in_part():
    volley = events.WeaponUsed(FIRST_SQUAD, RAIDERS, "Rifle", (1,), 2)

    lines = told(volley, skirmish.save(5, 6), events.NotApplied("it is pierced", RAIDERS, rule="Armour Save"))

    assert lines[1].text == "Armour Save does not apply to every wound: it is pierced"


def test_a_re_roll_that_needs_more_than_the_first_roll_is_shown_to_fail():
    roll = events.Rolled("hit", 0, (1, 2), FIRST_SQUAD, need=2, passed=1, rerolls=((0, 4),), reroll_rule="BS 6")

    (line,) = told(roll)

    assert [span.text for span in line.spans if span.tone is Tone.FAILED_DIE] == ["1→4"]


def test_losses_from_another_cause_than_the_weapon_give_their_rule():
    volley = events.WeaponUsed(FIRST_SQUAD, TANK, "Plasma gun", (1,), 1)

    assert told(volley, *skirmish.casualty(1, FIRST_SQUAD, "Gets Hot"))[-1].text == (
        f"Line Squad 1 loses 1 {TIMES} Trooper, leaving 2 [Gets Hot]"
    )


def test_models_that_stay_on_the_table_for_a_while_are_lost_once():
    wounds, removals = zip(*(skirmish.casualty(model, FIRST_SQUAD, "Rifle") for model in (5, 6)), strict=True)

    lines = told(*wounds, events.Reacted(RAIDERS, FIRST_SQUAD, rule="Return Fire"), *removals)

    assert lines[0].text == f"Raiders loses 2 {TIMES} Raider, leaving 1 [Rifle]"
    assert lines[-1].text == "Raiders removes 2 fallen models"


def test_shared_names_are_numbered_without_taking_a_name_in_use():
    assert told_apart(["Squad", "Squad 1", "Squad", "Lord\nof War"]) == ("Squad 2", "Squad 1", "Squad 3", "Lord of War")


def test_a_name_that_two_armies_use_has_its_armys_initials():
    report = narrate(skirmish.setup(("Sons of War", "Reavers")), skirmish.history(raiders="Champion"))
    deployed = [line.spans[0].text for line in report if " deploys " in line.text]

    assert deployed == ["Line Squad 1", "Line Squad 2", "Champion (SoW)", "Champion (R)", "Tank"]


def test_what_happens_between_phases_has_a_heading_of_its_own():
    lines = told(*skirmish.phase(1, 0, "assault"), events.Scored(0, 1))

    assert [line.text for line in lines] == ["Wardens: after the Assault phase", "Wardens scores 1 VP"]


def test_armies_of_one_name_are_told_apart():
    report = narrate(skirmish.setup(("Legion", "Legion")), HISTORY)

    assert "Score: Legion 1 (3 VP), Legion 2 (0 VP)" in [line.text for line in report]


def test_the_summary_gives_the_points_by_objective_and_each_units_losses_and_kills():
    summary = summarise(skirmish.setup(), HISTORY)

    assert (summary.rounds, summary.vp, summary.outcome.winners) == (2, (3, 0), (0,))
    assert summary.objectives == (Objective("Hold Ground", (2, 0)), Objective("First Blood", (1, 0)))
    assert summary.units[FIRST_SQUAD] == Tally("Line Squad 1", 0, models=3, lost=0, kills=3)
    assert summary.units[RAIDERS] == Tally("Raiders", 1, models=3, lost=3, kills=0)


def test_a_friend_slain_is_no_kill():
    summary = summarise(skirmish.setup(), [skirmish.muster(), *skirmish.casualty(1, CHAMPION, "Blast")])

    assert (summary.units[CHAMPION].kills, summary.units[FIRST_SQUAD].lost, summary.outcome) == (0, 1, None)


def lines_of(*history):
    return [(line.kind, line.text) for line in told(*history)]


def test_a_roll_for_shots_is_no_part_of_the_weapon_before_and_a_d3_says_what_it_is():
    shooting = events.Declared("shooting", FIRST_SQUAD, (RAIDERS,), 9)
    shots = events.Rolled("shots", 0, (2, 6), FIRST_SQUAD, total=4, as_d3=True, rule="Cannon")

    *_, last = lines_of(shooting, events.WeaponUsed(FIRST_SQUAD, RAIDERS, "Rifle", (0,), 1), shots)

    assert last == (Kind.STEP, "Line Squad 1 rolls 4 (2D3: 2 6) for shots [Cannon]")


def test_damage_is_told_between_the_saves_and_the_rolls_to_ignore_it():
    save, shrug = (events.Rolled(purpose, 1, (1,), RAIDERS, need=5, passed=0) for purpose in ("save", "mitigation"))
    damage = events.Rolled("damage", 0, (1,), FIRST_SQUAD, total=1)

    ((_, text),) = lines_of(save, damage, shrug, save, damage, shrug)

    assert text == "Save 5+: 1 1 (0 of 2); damage 1 and 1; Mitigation 5+: 1 1 (0 of 2)"


def test_a_fight_keeps_its_remarks_and_ends_when_another_unit_moves():
    lines = lines_of(
        events.Declared("fight", FIRST_SQUAD, (RAIDERS,), 1),
        events.WeaponUsed(FIRST_SQUAD, RAIDERS, "Blade", (0,), 1, melee=True),
        events.Noted("needs no wound roll", FIRST_SQUAD),
        events.Moved(FIRST_SQUAD, (), 3, rule="Consolidate"),
        events.Moved(RAIDERS, (), 3, rule="Pile In"),
    )

    assert [kind for kind, _ in lines] == [Kind.ACTION, Kind.STEP, Kind.DETAIL, Kind.STEP, Kind.ACTION]


def test_a_charge_roll_is_no_part_of_overwatch_and_what_was_paid_for_it_comes_beneath_it():
    _, roll, payment = lines_of(
        events.Declared("overwatch", RAIDERS, (FIRST_SQUAD,), 9),
        events.Spent(0, 1, 2, on_a_roll=True, rule="Command Re-roll"),
        events.Rolled("charge", 0, (6, 1), FIRST_SQUAD, total=9, rerolls=((1, 3),), rule="Charge"),
    )

    assert (roll[0], payment) == (Kind.ACTION, (Kind.STEP, "Wardens spends 1 CP on Command Re-roll, and has 2 left"))


def test_what_follows_the_last_phase_is_the_end_of_the_turn():
    heading, _ = lines_of(events.PhaseBegan(1, 0, "morale"), events.PhaseEnded(is_last=True), events.Scored(0, 1))

    assert heading == (Kind.PHASE, "Wardens: End of the turn")


def test_a_power_is_named_and_a_lone_die_is_not_added_up():
    power = events.Declared("psychic power", FIRST_SQUAD, (FIRST_SQUAD,), 0, rule="Ward")
    roll = events.Rolled("ability", 0, (1,), FIRST_SQUAD, total=2, rerolls=((0, 2),), rule="Ward")

    assert [text for _, text in lines_of(power, roll)] == [
        "Line Squad 1 directs Ward at itself",
        "Line Squad 1 rolls 1\N{RIGHTWARDS ARROW}2 [Ward]",
    ]
