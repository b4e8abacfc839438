import pytest
from msgspec.structs import replace

from tests.rulesets.wh40k8.missions.staging import destroy, end_round, scored, set_up
from tests.rulesets.wh40k8.missions.works import arms, besiege, building, garrison
from tests.rulesets.wh40k8.troops import BOLTGUN, gun, squad
from wartable.engine.answers import Pointed
from wartable.engine.events import Mustered, Noted, Rolled
from wartable.engine.retelling import Retelling
from wartable.engine.setup import Setup
from wartable.rulesets.armies import starter_armies
from wartable.rulesets.wh40k8.cover import is_behind
from wartable.rulesets.wh40k8.fight.phase import fight
from wartable.rulesets.wh40k8.fight.reach import foes
from wartable.rulesets.wh40k8.missions.catalogue import MISSIONS
from wartable.rulesets.wh40k8.missions.fortifications.stock import buildings
from wartable.rulesets.wh40k8.missions.stronghold.auger import HOUSES_IT
from wartable.rulesets.wh40k8.missions.stronghold.defence_lines import SECTION, TAKING_COVER
from wartable.rulesets.wh40k8.missions.stronghold.siege import lay_siege
from wartable.rulesets.wh40k8.movement.phase import why_not_move
from wartable.rulesets.wh40k8.profiles import Stat
from wartable.rulesets.wh40k8.shooting.guns import Armoury
from wartable.rulesets.wh40k8.shooting.phase import shoot
from wartable.rulesets.wh40k8.shooting.targeting import FieldOfFire
from wartable.rulesets.wh40k8.transports.capacity import capacity
from wartable.rulesets.wh40k8.transports.embarking import offer_a_lift
from wartable.table.pieces import stood_at
from wartable.table.terrain import Kind, Table

BUNKER, FORTRESS = building("Bunker"), building("Fortress")
TANK = squad(keywords=("VEHICLE",), W=10, T=10, name="Tank")
LINE = stood_at(SECTION, (30, 20), 90)


def siege(scene, attackers, defenders, **options):
    pieces = besiege(scene, "bunker-assault", attackers, defenders, **options)
    lay_siege(scene.battle)
    return pieces


def go_inside(scene, piece):
    scene.enter("movement")
    scene.answer("Embark", "Capture").run(offer_a_lift(scene.battle, piece.unit))


@pytest.mark.rule("wh40k8.profile.stronghold-assault-weapons")
def test_a_fortress_has_its_guns_and_its_silo_cannot_shoot_a_unit_that_is_partly_within_18_inches(scene):
    assert arms(FORTRESS) == [
        *[("Icarus lascannon", 96, "Heavy", "1", "9", -3, "D6")] * 2,
        ("Missile silo", 96, "Heavy", "3D6", "4", 0, "1"),
        *[("Heavy bolter", 36, "Heavy", "3", "5", -1, "1")] * 4,
    ]
    house, straddling, distant = scene.muster([FORTRESS], [squad(2), squad()])
    scene.place(house, (10, 20))
    scene.place(straddling, (31.5, 20), (33.5, 20))
    scene.place(distant, (40, 30))
    lines, silo = FieldOfFire(Armoury(scene.battle, house.unit)), FORTRESS.models[0].weapons[2].modes[0]

    assert [bool(lines.objection(house.models[0], silo, each.unit)) for each in (straddling, distant)] == [True, False]


@pytest.mark.rule("wh40k8.stronghold-assault.bunkers-and-fortresses")
@pytest.mark.parametrize(("sheet", "figures"), [(BUNKER, [5, 20, 10, 3, 15, 0]), (FORTRESS, [15, 40, 10, 3, 30, 5])])
def test_a_stronghold_has_its_profile_and_crushes_half_of_its_garrison(scene, sheet, figures):
    _, house, inside = siege(scene, [(squad(), None)], [(sheet, (30, 20)), (squad(2), None)])
    battle, model = scene.battle, house.models[0]
    stats = [battle.stat(model, stat) for stat in (Stat.T, Stat.SV, Stat.W, Stat.BS)]
    assert [sheet.power, capacity(battle, model).places, *stats] == figures
    assert why_not_move(battle, house.unit)

    garrison(scene, house, inside)
    destroy(scene.dice(bailing_out=[3, 4]), house)

    assert len(inside.positions) == 1


@pytest.mark.rule("wh40k8.stratagem.stronghold-assault-escape-hatch")
def test_with_an_escape_hatch_only_ones_are_slain(scene):
    _, house, inside = siege(scene, [(squad(), None)], [(BUNKER, (30, 20)), (squad(3), None)], command_points=(0, 1))
    garrison(scene, house, inside)

    destroy(scene.answer("Escape Hatch", "1 CP").dice(bailing_out=[1, 2, 3]), house)

    assert len(inside) == 2


@pytest.mark.rule("wh40k8.stronghold-assault.big-guns-never-tire")
@pytest.mark.parametrize(("target", "modifier"), [(BUNKER, 0), (FORTRESS, 0), (TANK, -1)])
def test_the_attacker_moves_and_fires_heavy_weapons_at_strongholds_without_penalty(scene, target, modifier):
    ours, _ = siege(scene, [(squad(1, gun("Heavy 1")), (15, 20))], [(target, (30, 20))])
    scene.battle.count_as_moved(ours.models)
    scene.enter("shooting")

    scene.dice(hit=[1]).run(shoot(scene.battle, ours.unit))

    assert scene.events(Rolled, purpose="hit")[0].modifier == modifier


@pytest.mark.rule("wh40k8.stronghold-assault.demolitions")
@pytest.mark.parametrize(("target", "x", "hits", "lost"), [(BUNKER, 26.9, [], 2), (TANK, 28.9, [6, 6], 1)])
def test_a_wound_roll_of_six_in_a_fight_adds_a_mortal_wound_on_a_stronghold(scene, target, x, hits, lost):
    ours, theirs = siege(scene, [(squad(A=2), (x, 20))], [(target, (30, 20))])
    scene.enter("fight")

    scene.dice(hit=hits, wound=[6, 5], save=[1]).run(fight(scene.battle, ours.unit))

    assert theirs.wounds == [target.models[0].wounds - lost]


@pytest.mark.rule("wh40k8.stronghold-assault.demolitions", "wh40k8.stronghold-assault.big-guns-never-tire")
def test_demolitions_are_not_for_shots_and_the_defender_has_no_big_guns(scene):
    gunner = squad(1, gun("Heavy 1"))
    ours, taken, theirs, house = siege(
        scene, [(gunner, (10, 20)), (BUNKER, (60, 20))], [(gunner, (50, 20)), (BUNKER, (20, 20))]
    )
    scene.enter("shooting")
    scene.dice(hit=[6], wound=[6], save=[6]).run(shoot(scene.battle, ours.unit))
    scene.next_turn()
    scene.battle.count_as_moved(theirs.models)
    scene.enter("shooting")
    scene.dice(hit=[1]).run(shoot(scene.battle, theirs.unit))

    assert (house.wounds, taken.wounds, scene.events(Rolled, purpose="hit")[-1].modifier) == ([15], [15], -1)


@pytest.mark.rule("wh40k8.stratagem.stronghold-assault-sappers")
def test_sappers_add_one_to_wound_and_so_set_off_demolitions_on_a_five(scene):
    ours, house = siege(scene, [(squad(A=2), (26.9, 20))], [(BUNKER, (30, 20))], command_points=(1, 0))
    scene.enter("fight")

    scene.answer("Sappers", "1 CP").dice(wound=[5, 4], save=[1]).run(fight(scene.battle, ours.unit))

    assert house.wounds == [13]


@pytest.mark.rule("wh40k8.stronghold-assault.captured-fortress")
def test_an_empty_stronghold_goes_to_whoever_garrisons_it_and_an_occupied_one_is_shut(scene):
    ours, house, theirs = siege(scene, [(squad(), (25, 20))], [(BUNKER, (30, 20)), (squad(), None)])
    garrison(scene, house, theirs)
    scene.run(offer_a_lift(scene.battle, ours.unit))
    assert not scene.offered("Embark")

    scene.place(theirs, (33.5, 20))
    go_inside(scene, ours)
    assert (house.unit.player, scene.battle.engaged_with(theirs.unit)) == (0, [house.unit])

    scene.place(ours, (10, 10))
    go_inside(scene, theirs)
    assert house.unit.player == 1


@pytest.mark.rule("wh40k8.stronghold-assault.defence-lines")
@pytest.mark.parametrize(("answer", "modifier"), [("Stand", 1), ("Take cover", 3)])
def test_infantry_behind_a_defence_line_have_cover_and_may_give_up_a_turn_for_two_more(scene, answer, modifier):
    ours, theirs = siege(scene, [(squad(1, gun("Assault 1")), (15, 20))], [(squad(Sv=6), (31, 20))], terrain=[LINE])
    scene.enter("shooting")

    scene.answer("Take Cover", answer).dice(hit=[6], wound=[6], save=[5]).run(shoot(scene.battle, ours.unit))
    assert scene.events(Rolled, purpose="save")[0].modifier == modifier

    scene.next_turn()
    scene.enter("movement")
    assert bool(why_not_move(scene.battle, theirs.unit)) == (answer != "Stand")
    scene.next_turn()
    scene.enter("movement")
    assert not theirs.has(TAKING_COVER)


@pytest.mark.rule("wh40k8.stronghold-assault.defence-lines")
def test_a_defence_line_is_fought_across_at_two_inches_and_is_no_shelter_from_behind(scene):
    attackers = [(squad(), (28.2, 20)), (squad(1, gun("Assault 1")), (45, 23))]
    near, behind, theirs, _ = siege(scene, attackers, [(squad(), (31, 20)), (squad(), (31, 23))], terrain=[LINE])
    assert foes(scene.battle, near.unit) == [theirs.unit]

    scene.enter("shooting")
    scene.dice(hit=[1]).run(shoot(scene.battle, behind.unit))
    assert not scene.offered("Take Cover")


@pytest.mark.rule("wh40k8.mission.bunker-assault")
@pytest.mark.parametrize(("is_garrisoned", "wounds"), [(True, [8, 10]), (False, [10, 10])])
def test_a_garrisoned_auger_calls_a_strike_that_the_attacker_may_move(scene, is_garrisoned, wounds):
    *tanks, house, crew = siege(scene, [(TANK, (10, 10)), (TANK, (14, 10))], [(BUNKER, (50, 40)), (squad(), (5, 40))])
    scene.battle.give(house.unit, HOUSES_IT)
    if is_garrisoned:
        garrison(scene, house, crew)
        scene.answer("Targeting Auger", "Direct", Pointed((12, 10)), Pointed((12, 12)))
        scene.dice(artillery_drift=[2], artillery=[3, 2], mortal_wounds=[4])

    scene.play("shooting")
    scene.next_turn()
    scene.play("shooting")

    assert [each.wounds[0] for each in tanks] == wounds


@pytest.mark.rule("wh40k8.mission.bunker-assault")
def test_strongholds_score_for_being_razed_captured_or_kept(scene):
    defenders = [(BUNKER, (30, 20)), (BUNKER, (45, 20)), (FORTRESS, (60, 20))]
    ours, _, razed, _ = siege(scene, [(squad(), (25, 20))], defenders)
    go_inside(scene, ours)
    destroy(scene, razed)

    assert end_round(scene, 5) is None
    assert end_round(scene, 6).winners == (0,)
    assert (scored(scene, "Rubble and Ruin"), scored(scene, "No Quarter Given")) == ([6, 6], [1, 0])


@pytest.mark.rule("wh40k8.mission.bunker-assault")
def test_the_defender_builds_and_garrisons_in_their_zone_before_the_attacker_deploys(scene):
    scene.answer("Defence Lines", "Set up a", lambda asked: asked.suggest(), "no more")
    ours, theirs, house = set_up(scene, "bunker-assault", [squad()], [squad(2, BOLTGUN), BUNKER])

    assert house.positions[0].y > 30 > 12 > ours.positions[0].y
    assert (theirs.unit.inside, house.has(HOUSES_IT), scene.battle.state.order) == (house.models[0], True, [0, 1])
    assert [piece.name for piece in scene.battle.table.terrain] == ["Defence Line"]


def test_the_weaker_army_is_given_the_buildings_unless_one_has_brought_its_own():
    small, large = (starter_armies()[f"space-marines-{points}"] for points in (1000, 2000))
    builder = replace(large, units=large.units + buildings("Bunker").units)

    def given(*armies):
        setup = Setup("wh40k8", "bunker-assault", 1, armies, Table())
        return [(army := MISSIONS["bunker-assault"].issued(setup, player)) and len(army.units) for player in (0, 1)]

    assert [given(small, large), given(large, large), given(small, builder)] == [[3, None], [None, 3], [None, None]]


def test_a_squad_that_no_building_wants_is_suggested_behind_a_defence_line(scene):
    ours, _, crew, _ = set_up(scene, "bunker-assault", [squad()], [squad(6, BOLTGUN), squad(5, BOLTGUN), BUNKER])

    assert is_behind(scene.battle, ours.models[0], crew.unit, Kind.BARRICADE)


def test_a_replay_shows_a_captured_building_in_its_captors_colours(scene):
    ours, house = siege(scene, [(squad(), (25, 20))], [(BUNKER, (30, 20))])
    told = Retelling(scene.battle.setup, Mustered("", scene.battle.unit_cards, scene.battle.model_cards))

    go_inside(scene, ours)
    for event in scene.events(Noted):
        told.follow(event)

    assert told.picture().units[house.unit.id].player == 0
