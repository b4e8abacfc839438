from dataclasses import replace

import msgspec
import pytest
from typer.testing import CliRunner

from tests.rulesets.hh2.buildings.works import fortification
from tests.rulesets.hh2.troops import army, squad
from wartable.armies.army_writer import army_as_toml
from wartable.bots.bot import play_out
from wartable.bots.registry import bots_for
from wartable.cli.army import app as army_commands
from wartable.rulesets.armies import rule_uses, starter_armies
from wartable.rulesets.hh2.buildings.raising import in_parts
from wartable.rulesets.hh2.lists.datasheets import datasheets
from wartable.rulesets.hh2.missions.deployment import deploy_in_zone
from wartable.rulesets.hh2.vehicles.terms import Carriage
from wartable.rulesets.registry import new_game, set_up
from wartable.table.marching import Step
from wartable.table.measure import Position

WALLS = {"BS": "-", "Front": 12, "Side": 12, "Rear": 12}


def profile(troops):
    return datasheets(army([troops]))[0].models[0]


@pytest.mark.rule("hh2.fortification.building-size-and-hull-points")
@pytest.mark.parametrize(
    ("size", "given", "expected"),
    [("Small", {}, (4, 6)), ("Medium", {}, (6, 12)), ("Large", {}, (8, 20)), ("Small", {"Capacity": 12}, (4, 12))],
)
def test_a_size_gives_the_hull_points_and_capacity_that_a_profile_does_not(size, given, expected):
    tower = profile(fortification("Tower", kind=f"Building ({size})", **WALLS, **given))
    assert (tower.characteristics["HP"], tower.capacity) == expected


def test_a_catalogues_bunker_gets_the_skill_and_guns_that_it_leaves_out():
    bunker = profile(fortification(kind="Fortification (Building)", **WALLS, HP=4, Capacity=12))
    assert (bunker.characteristics["BS"], bunker.characteristics["Front"], len(bunker.weapons)) == (3, 12, 4)


@pytest.mark.parametrize("between", ["\n", " ", ", "])
def test_guns_that_only_the_fire_points_column_names_are_mounted(between):
    lines = "Fire Point (Front 6)", "Two Turret Mounted Lascannons", "Hull Mounted (Rear) Heavy Bolter"
    redoubt = profile(fortification("Redoubt", kind="Building", **WALLS, HP=3, **{"Fire Points": between.join(lines)}))
    assert [(each.name, each.mount) for each in redoubt.weapons] == [
        ("Lascannon", "Turret"),
        ("Lascannon", "Turret"),
        ("Heavy bolter", "Hull (Rear)"),
    ]


def test_such_a_gun_with_no_profile_is_reported():
    redoubt = fortification("Redoubt", kind="Building", **WALLS, HP=3, **{"Fire Points": "Turret Mounted Doom ray"})
    assert [use.name for use in rule_uses(army([redoubt])) if not use.applied] == ["Turret Mounted Doom ray"]


def test_an_emplacement_is_applied_and_cannot_be_entered(scene):
    battery = fortification("Battery", kind="Fortification (Emplacement)", **WALLS, HP=2, Capacity=5)
    walls, _ = scene.muster([battery], [squad(1)])
    assert all(use.applied for use in rule_uses(army([battery])))
    assert scene.battle.forbids(walls.unit, Carriage.CARRY) == "Emplacement Sub-type"


def test_army_show_prints_the_values_that_a_list_leaves_to_the_rulebook(tmp_path):
    listed = tmp_path / "works.toml"
    listed.write_text(army_as_toml(army([fortification()])), "utf-8")
    shown = CliRunner().invoke(army_commands, ["show", str(listed)]).output
    assert "Front 14" in shown
    assert "Heavy 4" in shown


def test_a_defence_line_has_no_rule_that_is_not_applied():
    assert all(use.applied for use in rule_uses(army([fortification("Defence Line", "Skyreaper battery")])))


def test_the_further_parts_of_a_wall_come_last_and_share_its_points():
    sheets = in_parts(datasheets(army([replace(fortification("Fortified Wall", count=2), points=110), squad(1)])))
    assert [(sheet.name, sheet.points) for sheet in sheets] == [
        ("Fortified Wall", 55),
        ("Squad", 10),
        ("Fortified Wall", 55),
    ]


@pytest.mark.rule("hh2.fortification.networks")
@pytest.mark.parametrize("slot", ["Network", ""])
def test_a_strongpoint_may_touch_a_bunker_of_its_network_instead_of_its_own_wall(scene, monkeypatch, slot):
    def networked(units, *names):
        plain = army(units, *names)
        return msgspec.structs.replace(
            plain, units=tuple(msgspec.structs.replace(each, slot=slot) for each in plain.units)
        )

    monkeypatch.setattr("tests.rulesets.hh2.scene.army", networked)
    bunker, first, second, _ = scene.muster([fortification(), fortification("Fortified Wall", count=2)], [squad(1)])
    scene.place(bunker, (6, 10))
    scene.place(first, (6, 35))
    scene.run(deploy_in_zone(scene.battle, second.unit))
    by_the_bunker = (Step(second.models[0], (Position(6.0, 15.52),)),)
    assert (not scene.asked[-1].check(by_the_bunker)) == bool(slot)


@pytest.mark.parametrize(
    ("bot", "first", "second"),
    [
        ("greedy", fortification("Imperial Bunker", "Icarus lascannon"), fortification("Fortified Wall", count=3)),
        ("random", fortification("Defence Line", "Skyreaper battery"), fortification()),
    ],
    ids=["greedy", "random"],
)
def test_bots_finish_a_battle_with_a_fortification_on_each_side(bot, first, second):
    starter = starter_armies()["imperial-fists-1000"]
    armies = [msgspec.structs.replace(starter, units=starter.units + army([each]).units) for each in (first, second)]
    setup = set_up(armies, seed=1, played_by=(bot, bot))
    assert play_out(new_game(setup), bots_for(setup)).verdict
