"""Each Rite of War, from a roster to `army check` and to the table."""

import pytest

from tests.engine.battles import TABLE, play
from tests.rulesets.hh2.legions import rite_rosters as parts
from tests.rulesets.hh2.legions.rite_rosters import DRILL, EAGLE, POD, RHINO, UNITS, praetor, roster, squad, tacticals
from tests.rulesets.hh2.lists.roster_parts import pick
from wartable.rulesets.hh2.audit.checklist import audit
from wartable.rulesets.hh2.lists.coverage import rule_uses
from wartable.rulesets.hh2.lists.legality import check
from wartable.rulesets.hh2.missions.control import is_scoring_unit
from wartable.rulesets.hh2.missions.reserves.actions import action_of
from wartable.rulesets.hh2.profiles import Stat
from wartable.rulesets.registry import new_game, set_up

pytestmark = pytest.mark.rule("hh2.army.rites-of-war")


def game_of(rite):
    armies = [roster(rite), roster("Brethren Of Iron", praetor(), tacticals(), legion=parts.SONS)]
    return new_game(set_up(armies, seed=1, mission="crucible-of-war", table=TABLE))


def deployed(rite):
    """A battle whose set-up has gone as suggested, and the first player's squads and machines."""
    battle = play(game_of(rite), lambda game: game.battle.state.round, lambda game: game.decision.suggest()).battle
    return battle, [unit for unit in battle.units if unit.player == 0 and unit.models]


def problems(rite, *units, **more):
    return " ".join(check(roster(rite, *units, **more), points=1000).problems)


@pytest.mark.parametrize("rite", UNITS)
def test_a_roster_that_keeps_to_its_rite_is_legal_and_the_rite_is_applied(rite):
    army = roster(rite)

    assert check(army, points=2000).problems == ()
    assert [use.applied for use in rule_uses(army) if use.army_wide] == [True, True]


@pytest.mark.parametrize("rite", UNITS)
def test_a_battle_under_each_rite_passes_its_audit(rite):
    game = play(game_of(rite))

    assert audit(game.battle.setup, game.events) == []


@pytest.mark.parametrize(
    ("rite", "name", "scoring"),
    [
        ("Fury Of The Ancients", "Contemptor Dreadnought Talon", [True, False, True]),
        ("Pride Of The Legion", "Veteran", [False, True, True]),
        ("Sky-Hunter Phalanx", "Sky-hunter", [True, True]),
        ("Templar Assault (IF)", "Templar", [True, True]),
        ("The Stone Gauntlet (IF)", "Warder", [True, True]),
        ("The Black Reaving (SoH)", "Reaver", [True, True]),
        ("The Long March (SoH)", "Justaerin", [False]),
    ],
)
def test_a_rosters_rite_says_who_scores(rite, name, scoring):
    battle = game_of(rite).battle
    named = [unit for unit in battle.units if name in battle.name(unit)]

    assert [is_scoring_unit(battle, unit) for unit in named] == scoring


@pytest.mark.parametrize(
    ("rite", "name", "start"),
    [
        ("Angel's Wrath^", "Tactical", "Storm Eagle Gunship"),
        ("Angel's Wrath^", "Assault", "Deep Strike Assault"),
        ("Armoured Spearhead^", "Tactical", "Rhino Transport"),
        ("Drop Pod Assault^", "Drop Pod", "Drop Pod Assault"),
        ("Drop Pod Assault^", "Tactical", "Drop Pod"),
        ("Recon Company", "Cataphractii", "Reserve"),
        ("Sky-Hunter Phalanx", "Tactical", "Storm Eagle Gunship"),
        ("Underworld Assault^", "Termite", "Subterranean Assault"),
        ("Underworld Assault^", "Assault Squad", "the table"),
        ("The Stone Gauntlet (IF)", "Assault", "the table"),
        ("The Black Reaving (SoH)", "Justaerin", "Deep Strike Assault"),
        ("The Long March (SoH)", "Justaerin", "Flanking Assault"),
    ],
)
def test_a_rosters_rite_says_how_its_units_arrive(rite, name, start):
    battle, units = deployed(rite)
    unit = next(unit for unit in units if name in battle.name(unit))

    if unit.inside is not None:
        assert battle.name(battle.unit_of(unit.inside)) == start
    else:
        assert ("the table" if battle.on_table(unit) else getattr(action_of(unit), "value", "Reserve")) == start


def test_a_squad_that_has_bought_the_hammerfall_upgrade_makes_a_deep_strike():
    _, units = deployed("Hammerfall Strike Force (IF)")

    assert [bool(action_of(unit)) for unit in units] == [False, False, True]


def test_a_master_of_armours_printed_skill_is_not_raised_twice():
    assert game_of("Armoured Spearhead^").battle.stat(0, Stat.BS) == 5


LAND_RAIDER = parts.machine("Land Raider", "Vehicle (Transport)", role="Heavy Support:")
SPEARHEAD, ANCIENTS = UNITS["Armoured Spearhead^"], UNITS["Fury Of The Ancients"]


@pytest.mark.parametrize(
    ("rite", "units", "problem"),
    [
        ("Angel's Wrath^", (praetor(), tacticals(EAGLE), tacticals()), "a Flyer for each unit"),
        ("Angel's Wrath^", (*UNITS["Angel's Wrath^"], LAND_RAIDER), "every Vehicle to be a Flyer"),
        ("Armoured Spearhead^", (*SPEARHEAD, tacticals()), "a Transport for each unit"),
        ("Armoured Spearhead^", (*SPEARHEAD, praetor()), "only one Warlord"),
        ("Brethren Of Iron", UNITS["Brethren Of Iron"][:3] + UNITS["Brethren Of Iron"][4:], "cannot fill a compulsory"),
        ("Brethren Of Iron", (praetor(), *[parts.machine("Thanatar", "Automata")] * 2), "at most one Thanatar"),
        ("Fury Of The Ancients", (praetor(), *ANCIENTS[1:]), "a Venerable Ancient Contemptor"),
        ("Fury Of The Ancients", (*ANCIENTS, parts.consul("Moritat", "Chain Fire")), "every Consul to be"),
        ("Pride Of The Legion", ANCIENTS, "only in a Detachment that uses Fury of the Ancients"),
        ("Pride Of The Legion", UNITS["Recon Company"], "(Support Squad)"),
        ("Recon Company", UNITS["Hammerfall Strike Force (IF)"], "only in a Detachment that uses Hammerfall"),
        ("Sky-Hunter Phalanx", (praetor(), tacticals(RHINO)), "a Flyer for each unit"),
        ("Underworld Assault^", (praetor(), tacticals(DRILL), tacticals(RHINO)), "a Termite Assault Drill for each"),
        ("Underworld Assault^", (praetor(), tacticals(DRILL), tacticals(EAGLE)), "must start in Reserve"),
        ("The Stone Gauntlet (IF)", (praetor(), tacticals(POD)), "no drop pod or drill"),
        ("The Long March (SoH)", (praetor(), tacticals(), squad("Justaerin Terminator Squad")), "(The Long March)"),
    ],
)
def test_a_roster_that_breaks_its_rite_is_told_how(rite, units, problem):
    assert problem in problems(rite, *units)


def test_a_spare_transport_is_a_berth_for_one_squad():
    assert problems("Armoured Spearhead^", *SPEARHEAD, tacticals(), LAND_RAIDER).count("a Transport for each") == 0
    assert "a Transport for each" in problems("Armoured Spearhead^", *SPEARHEAD, tacticals(), tacticals(), LAND_RAIDER)


def test_a_forge_lord_may_serve_the_ancients():
    assert "Consul" not in problems("Fury Of The Ancients", *ANCIENTS, parts.consul("Forge Lord", "Legiones Thallaxes"))


def test_a_venerable_ancient_has_no_retinue():
    guard = squad("Command Squad", role="", rules=["Retinue"])
    ancient = parts.dreadnought(guard, name=parts.ANCIENT, role="HQ:", rules=[parts.ANCIENT])

    assert "may have no Retinue" in problems("Fury Of The Ancients", ancient)


def test_a_legions_own_rite_is_for_that_legion():
    assert "a Detachment of the Imperial Fists" in problems("Templar Assault (IF)", legion=parts.SONS)


@pytest.mark.parametrize(
    ("trait", "barred"),
    [
        ("Solar Marshal (Loyalist only)", "Traitor"),
        ("Wolf of Luna (Loyalist only)", "Traitor"),
        ("Chosen by Dark Gods (Traitor only)", "Loyalist"),
    ],
)
def test_some_warlord_traits_are_for_one_allegiance(trait, barred):
    lord = parts.hero("Praetor", pick("Warlord", pick(trait)))

    assert f"Praetor cannot be in a {barred} army" in problems("Recon Company", lord, allegiance=barred)
