import pytest
from msgspec.structs import replace

from tests.engine.battles import play
from tests.rulesets.hh2.campaign.stratagems import answer
from tests.rulesets.hh2.troops import army, squad
from wartable.armies.army import ModelEntry, UnitEntry
from wartable.engine.campaigning import Character
from wartable.engine.events import NotApplied
from wartable.engine.record import decode_record, encode_record
from wartable.engine.setup import CampaignRule
from wartable.rulesets.armies import load_army
from wartable.rulesets.audit import audit_record
from wartable.rulesets.hh2.lists.datasheets import datasheets
from wartable.rulesets.hh2.missions.company import bought_with
from wartable.rulesets.hh2.missions.reserves.actions import ReservesAction
from wartable.rulesets.hh2.missions.secondary_objectives import WARLORD
from wartable.rulesets.hh2.missions.terms import HELD_BACK
from wartable.rulesets.hh2.ruleset import HorusHeresy2
from wartable.rulesets.hh2.stratagem_terms import SWIFT, UNERRING, UNYIELDING, ZEALOUS
from wartable.rulesets.registry import new_game, resume_game, set_up
from wartable.table.terrain import Table

pytestmark = pytest.mark.rule("hh2.campaign.team-decisive-battle")
FISTS, HORUS = "Legiones Astartes (Imperial Fists)", "Legiones Astartes (Sons of Horus)"


def command(name, *others, allegiance="Loyalist", kind="Infantry (Character)"):
    chief = squad(kind=kind, rules=["Warlord"], role="Primarch" if kind == "Primarch" else "HQ", name="Praetor", W=3)
    return army([chief, *others], name, allegiance)


def begin(*armies, teams="aab", mission="take-and-hold", rules=()):
    return new_game(set_up(armies, seed=1, mission=mission, table=Table(), teams=teams, campaign_rules=rules))


def test_each_commander_decides_for_their_own_units_and_the_battle_resumes_and_passes_the_audit():
    game = begin(*map(command, "ABCD"), teams="abab", rules=[CampaignRule("shaken", 2, "Praetor")])
    asked = set()
    while decision := game.decision:
        asked.add((decision.seat, decision.unit))
        game.answer(decision.suggest())
        if game.battle.state.decisions == 12:
            game = resume_game(decode_record(encode_record(game.record()), "saved"))

    assert {each for each in asked if each[1] is not None} == {(0, 0), (2, 1), (1, 2), (3, 3)}
    assert audit_record(game.record()) == []


def test_an_injury_and_a_death_are_one_commanders_own():
    battle = begin(*map(command, "ABC"), rules=[CampaignRule("badly-hurt", 1, "Praetor")]).battle
    assert [model.wounds for model in battle.models] == [3, 2, 3]

    battle.slay(battle.models[1], rule="Casualties")

    assert [each.fallen for each in HorusHeresy2.campaigning.debrief(battle)] == [(), (Character("Praetor"),), ()]


def test_a_teams_rule_is_in_force_once():
    battle = begin(*map(command, "ABC"), rules=[CampaignRule("remembrancer-corps", seat) for seat in range(3)]).battle

    unused = [each for each in battle.events if isinstance(each, NotApplied)]
    assert unused == [NotApplied("it is already in force for A", rule="Remembrancer Corps (B)")]


@pytest.mark.parametrize(("stratagem", "status"), [("lightning-strike", SWIFT), ("renewed-zeal", ZEALOUS)])
@pytest.mark.parametrize("seats", [[0], [1], [0, 1]])
def test_an_armys_stratagem_reaches_only_the_allies_who_declared_it(stratagem, status, seats):
    battle = begin(*map(command, "ABC"), rules=[CampaignRule(stratagem, seat) for seat in seats]).battle

    assert [unit.id for unit in battle.units if status.on(unit)] == seats
    assert not any(isinstance(each, NotApplied) for each in battle.events)


def test_into_hels_heart_steadies_only_its_own_commanders_part_of_an_assault():
    battle = begin(*map(command, "ABC"), rules=[CampaignRule("into-hels-heart", 1)]).battle
    for unit in battle.units[:2]:
        battle.note(unit, HELD_BACK)
        ReservesAction.DEEP_STRIKE.commit(battle, unit)

    battle.mission.rules[-1].steady_the_assault(battle)

    assert [UNERRING.on(model) for model in battle.models] == [False, True, False]


def test_no_surrender_gives_the_team_a_turn_and_only_its_own_army_heart():
    game = begin(*map(command, "ABC"), rules=[CampaignRule("no-surrender", 1)])

    answer(game, "No Surrender", "Play one more")
    play(game, until=lambda _: game.battle.state.round == 5, answer=lambda _: game.decision.suggest())

    assert [UNYIELDING.on(unit) for unit in game.battle.units] == [False, True, False]


def test_allies_keep_their_own_legions_detachments_and_choices():
    first = replace(command("A", squad(kind="Automata"), squad(name="Ally")), rules=(FISTS,))
    first = replace(first, units=(*first.units[:2], replace(first.units[2], detachment="Allied")))
    second = replace(command("B"), rules=(HORUS,))
    first, second = (replace(it, units=(replace(it.units[0], slot="x"), *it.units[1:])) for it in (first, second))

    battle = begin(first, second, command("C")).battle

    legions = [[rule for rule in each.rules if rule in (FISTS, HORUS)] for each in battle.profiles]
    assert legions == [[FISTS], [], [], [HORUS], []]
    assert [each.detachment for each in battle.datasheets[:4]] == [*["Primary (A)"] * 2, "Allied (A)", "Primary (B)"]
    assert bought_with(battle, battle.units[0]) == []


def test_a_starter_is_the_same_army_as_an_ally():
    fists = load_army("imperial-fists-1000")

    def rules(listed):
        return [set(model.rules) for sheet in datasheets(listed) for model in sheet.models]

    assert rules(HorusHeresy2().as_an_ally(fists)) == rules(fists)


def test_a_primarch_leads_the_team_and_allies_have_only_an_allegiance_that_they_share():
    armies = command("A"), command("B", kind="Primarch"), command("C"), command("D", allegiance="Traitor")

    battle = begin(*armies, teams="aabb").battle

    assert [WARLORD.of(player) for player in battle.state.players] == [1, 2]
    assert [each.allegiance for each in battle.setup.armies] == ["Loyalist", ""]
    assert NotApplied("the armies of C & D do not share one", rule="Allegiance") in battle.events


def test_the_parts_of_a_fortification_do_not_shift_the_other_teams_commands():
    wall = UnitEntry("Fortified Wall", (ModelEntry("Imperial Bunker", {}, count=3),), "Fortification")
    first = command("A")

    setup = begin(replace(first, units=(*first.units, wall)), command("B"), command("C"), teams="abb").battle.setup

    assert [each.units for each in setup.commands] == [(0, 1), (4,), (5,)]
