import pytest
from msgspec.structs import replace

from tests.rulesets.hh2.troops import army, blade, squad, vehicle
from wartable.engine import events
from wartable.engine.attachments import join
from wartable.engine.campaigning import Character
from wartable.engine.events import NotApplied, WeaponUsed
from wartable.engine.setup import CampaignRule
from wartable.errors import BadInputError
from wartable.rulesets.armies import check_army, load_army
from wartable.rulesets.audit import audit_record
from wartable.rulesets.hh2.leadership import leadership_test
from wartable.rulesets.hh2.profiles import Stat
from wartable.rulesets.hh2.ruleset import HorusHeresy2
from wartable.rulesets.hh2.terms import FALLING_BACK, LOCKED, Fact
from wartable.rulesets.registry import new_game, set_up
from wartable.table.terrain import Table

CAMPAIGNING = HorusHeresy2.campaigning
casualties = pytest.mark.rule("hh2.campaign.character-casualties")
superiority = pytest.mark.rule("hh2.campaign.battlefield-superiority")


def praetor(*rules, name="Legion Praetor", kind="Infantry (Character)", **profile):
    return squad(1, blade(), kind=kind, rules=rules, role="HQ", name=name, **{"W": 3, "Ld": 10, "A": 4} | profile)


def injury(rule, name="Legion Praetor", value=1):
    return CampaignRule(rule, 0, name, value)


def slay(scene, *pieces):
    for model in (model for piece in pieces for model in piece.models):
        scene.battle.slay(scene.battle.models[model], rule="Casualties")


def fists():
    return load_army("imperial-fists-1000")


@casualties
@pytest.mark.parametrize(("printed", "starts_with"), [(3, 2), (2, 1), (1, 1)])
def test_the_badly_hurt_start_a_wound_short_and_cannot_regain_it(scene, printed, starts_with):
    scene.campaign_rules = [injury("badly-hurt", "  legion   PRAETOR ")]
    ours, theirs = scene.muster([praetor(W=printed)], [praetor()])

    scene.battle.heal(scene.battle.models[0], 1, rule="It Will Not Die")

    assert (ours.wounds, theirs.wounds) == ([starts_with], [3])
    assert [each.why for each in scene.events(NotApplied)] == ["legion PRAETOR has W 1"] * (printed == 1)


@casualties
@pytest.mark.parametrize(("times", "against"), [(1, 9), (3, 7), (9, 1), (12, 1)])
def test_being_shaken_stacks_down_to_leadership_one(scene, times, against):
    scene.campaign_rules = [injury("shaken", value=times)]
    ours, theirs = scene.face_off(praetor(), praetor(), inches=12)
    scene.dice(leadership=[3, 3])

    scene.run(leadership_test(scene.battle, ours.unit, Fact.MORALE_CHECK))

    assert scene.events(events.Tested)[0].against == against
    assert scene.battle.stat(theirs.models[0], Stat.LD) == 10


@casualties
def test_a_character_who_is_hungry_for_revenge_has_another_attack(scene):
    scene.campaign_rules = [injury("hungry-for-revenge")]
    scene.face_off(praetor(A=2), praetor(A=2), inches=0)
    scene.dice(hit=[1] * 5)
    for unit in scene.battle.units:
        scene.battle.give(unit, LOCKED)

    scene.fight()

    assert {each.unit: each.attacks for each in scene.events(WeaponUsed)} == {0: 3, 1: 2}


@casualties
def test_of_two_who_share_a_name_the_warlord_is_the_one_who_was_hurt(scene):
    scene.campaign_rules = [injury("badly-hurt")]

    second, warlord, _ = scene.muster([praetor(), praetor("Warlord")], [squad()])

    assert (second.wounds, warlord.wounds) == ([3], [2])


@casualties
@pytest.mark.parametrize("name", ["Praetor", "legion praetor"], ids=["unit entry", "model"])
def test_an_injury_finds_its_character_by_either_name_and_the_audit_expects_it(name):
    game = new_game(set_up([fists()] * 2, seed=1, table=Table(), campaign_rules=[injury("badly-hurt", name)]))
    record = game.record()

    assert game.battle.models[0].wounds == 2
    assert audit_record(record) == []
    assert audit_record(replace(record, setup=replace(record.setup, campaign_rules=())))[0].rule == "Army Rosters"


@casualties
def test_an_absent_character_is_told_of_and_reported(scene):
    scene.campaign_rules = [injury("shaken", "Sigismund"), injury("badly-hurt")]

    scene.muster([praetor()], [praetor(name="Sigismund")])

    assert scene.events(NotApplied) == [NotApplied("Sigismund is not in the army", rule="Shaken (First)")]
    assert [each.absent for each in CAMPAIGNING.debrief(scene.battle)] == [("Sigismund",), ()]


@casualties
@pytest.mark.parametrize("bar", ["mortally-wounded", "stood-down"])
def test_a_barred_character_makes_an_army_illegal_and_cannot_take_the_field(bar):
    (problem,) = CAMPAIGNING.problems(fists(), [injury(bar)], 1000, "take-and-hold")

    assert problem.startswith("Take out Praetor")
    assert CAMPAIGNING.problems(fists(), [injury(bar, "Sigismund"), injury("shaken")], 1000, "take-and-hold") == []
    with pytest.raises(BadInputError, match=r"'Imperial Fists' cannot take the field\. Take out Praetor"):
        set_up([fists()] * 2, seed=1, table=Table(), campaign_rules=[injury(bar)])


@casualties
@pytest.mark.parametrize(("bar", "left"), [("mortally-wounded", ["Centurion", "Squad"]), ("stood-down", ["Squad"])])
def test_standing_a_warlord_down_bars_his_whole_unit_entry(bar, left):
    listed = army([praetor(name="Centurion"), squad()])
    chaplain = replace(listed.units[0], models=(replace(listed.units[0].models[0], name="Chaplain"),))

    fitted = CAMPAIGNING.fit(replace(listed, units=(chaplain, *listed.units)), [injury(bar, "Chaplain")])

    assert [unit.name for unit in fitted.units] == left


def test_a_bots_army_loses_the_barred_with_their_retinues_and_gains_a_warlord():
    whole = fists()
    guard = replace(whole.units[3], name="Guard", role="Retinue", parent=0)
    ride = replace(whole.units[2], name="Guard's Rhino", parent=len(whole.units))

    fitted = CAMPAIGNING.fit(replace(whole, units=(*whole.units, guard, ride)), [injury("mortally-wounded")])

    assert [unit.name for unit in fitted.units] == [unit.name for unit in whole.units[1:]]
    assert fitted.units[fitted.units[1].parent].name == "First Tactical Squad"
    assert fitted.units[0].models[0].rules[-2:] == ("Warlord", "Stoic Defender")
    assert not any("Warlord" in each for each in check_army(fitted).problems)
    assert CAMPAIGNING.fit(whole, [injury("shaken"), injury("stood-down", "Centurion")]) == whole


def test_one_of_several_alike_is_promoted_and_an_army_of_none_is_refused():
    fitted = CAMPAIGNING.fit(army([praetor("Warlord"), squad(3)]), [injury("stood-down")])

    assert [(each.count, each.rules) for each in fitted.units[0].models] == [(1, ("Warlord",)), (2, ())]
    with pytest.raises(BadInputError, match="no unit left"):
        CAMPAIGNING.fit(army([praetor()]), [injury("stood-down")])


@casualties
def test_only_warlords_and_unique_models_are_counted_among_the_fallen(scene):
    unique = "Infantry (Character, Unique)"
    ours = [praetor("Warlord"), praetor(name="Sigismund", kind=unique), praetor(name="Centurion")]
    *fallen, _, _ = scene.muster(ours, [praetor("Warlord"), praetor(name="Loken", kind=unique)])

    slay(scene, *fallen)

    first, second = CAMPAIGNING.debrief(scene.battle)
    assert (first.fallen, second.fallen) == ((Character("Legion Praetor"), Character("Sigismund", is_unique=True)), ())


@pytest.mark.rule("hh2.campaign.undaunted")
@pytest.mark.parametrize(
    "foe",
    [
        praetor(kind="Primarch"),
        praetor(kind="Infantry (Unique)"),
        *(vehicle(kind=f"Vehicle ({each})") for each in ("Super-heavy", "Knight", "Titan")),
    ],
)
def test_undaunted_needs_every_great_foe_removed(scene, foe):
    _, first, second, _ = scene.muster([squad()], [foe, foe, squad()])

    slay(scene, first)
    assert "undaunted" not in CAMPAIGNING.debrief(scene.battle)[0].feats

    slay(scene, second)
    assert ["undaunted" in each.feats for each in CAMPAIGNING.debrief(scene.battle)] == [True, False]


@superiority
@pytest.mark.parametrize("lost_by", ["death", "flight", "reserve"])
def test_battlefield_superiority_needs_half_the_roster_standing(scene, lost_by):
    chief, host, _, _, _ = scene.muster([praetor(), squad(2), squad(), squad()], [squad()])
    scene.place(chief, (10, 10))
    scene.line_up(host, 12, 10)
    join(scene.battle, chief.unit, host.unit, rule="Independent Character")
    scene.battle.slay(scene.battle.models[host.models[0]], rule="Casualties")
    assert CAMPAIGNING.debrief(scene.battle)[0].feats == ("battlefield-superiority",), "two of four"

    if lost_by == "death":
        slay(scene, chief)
    elif lost_by == "flight":
        scene.battle.give(host.unit, FALLING_BACK)
    else:
        scene.battle.withdraw(host.unit, rule="Reserves")

    assert CAMPAIGNING.debrief(scene.battle)[0].feats == ()


@superiority
def test_passengers_are_on_the_battlefield(scene):
    tank, passengers, *_ = scene.muster([vehicle(), squad(), squad(), squad()], [squad()])
    scene.place(tank, (10, 10))

    scene.battle.withdraw(passengers.unit, rule="Embarking", inside=tank.models[0])

    assert CAMPAIGNING.debrief(scene.battle)[0].feats == ("battlefield-superiority",)


@casualties
@pytest.mark.parametrize(("times", "against"), [(1, 9), (2, 8), (3, 8)])
def test_a_vox_lends_the_best_leadership_that_a_shaken_officers_unit_has_left(scene, times, against):
    scene.campaign_rules = [injury("shaken", value=times)]
    command = praetor() + squad(Ld=8, rules=["Command Vox"])
    pieces = scene.muster([squad(Ld=6, rules=["Vox Interlock"]), command], [squad()])
    for piece, at in zip(pieces, [[(5, 5)], [(50, 5), (52, 5)], [(70, 40)]], strict=True):
        scene.place(piece, *at)

    scene.dice(leadership=[1, 2]).run(leadership_test(scene.battle, pieces[0].unit, Fact.MORALE_CHECK))

    assert scene.events(events.Tested)[0].against == against
