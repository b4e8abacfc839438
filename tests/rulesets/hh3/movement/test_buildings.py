import pytest

from tests.rulesets.hh3.movement.moves import rules_broken
from tests.rulesets.hh3.troops import squad
from wartable.errors import BadInputError
from wartable.rulesets.heresy.presence import is_present, mustered
from wartable.rulesets.hh3.attacks.aim import Aim, Blow
from wartable.rulesets.hh3.attacks.hazards import inflict
from wartable.rulesets.hh3.casualties import remove_casualties
from wartable.rulesets.hh3.forecasts import worth
from wartable.rulesets.hh3.ground import Density
from wartable.rulesets.hh3.movement.gaits import normal_move
from wartable.rulesets.hh3.movement.move_sub_phase import HOW, move_unit
from wartable.rulesets.hh3.sight import can_see
from wartable.rulesets.hh3.terms import ROUTED, Phase
from wartable.rulesets.hh3.transports import disembarking
from wartable.rulesets.hh3.transports.embarking import why_not_boarded
from wartable.rulesets.hh3.transports.holds import embark
from wartable.table.piece_entries import read_piece
from wartable.table.table_writer import piece_entry

ENTRY = {"kind": "ruins", "building": "small", "at": [30, 20], "size": [3, 8]}


def street(scene, size=2):
    """A squad of each side, with a Small Building between them."""
    ours, theirs, house = scene.muster([squad(size)], [squad(2)], terrain=[read_piece(ENTRY)])
    scene.line_up(ours, 24)
    scene.line_up(theirs, 50)
    scene.play(Phase.START)
    return ours, theirs, house


def demolish(scene, house):
    scene.dice(penetration=[6]).run(inflict(scene.battle, Aim(house.id), Blow(8, 2, 8), 1, rule=""))
    scene.run(remove_casualties(scene.battle, house.unit))


@pytest.mark.rule("hh3.core.buildings")
def test_a_building_is_in_no_army_and_either_side_may_attack_it_in_its_turn(scene):
    ours, theirs, house = street(scene)
    battle = scene.battle
    for player, army in enumerate((ours, theirs)):
        assert house.unit in battle.enemies_of(player)
        assert battle.units_of(player) == mustered(battle, player) == [army.unit]
        scene.next_turn()
        scene.play(Phase.START)
    assert not is_present(battle, house.unit)
    assert can_see(battle, ours.unit, house.unit)
    assert not can_see(battle, ours.unit, theirs.unit)
    assert rules_broken(scene, normal_move(battle, ours.unit), ours, [(28, 20)], [(28, 21.5)]) == []


@pytest.mark.rule("hh3.core.buildings")
def test_it_holds_one_unit_of_either_side_and_is_then_that_sides(scene):
    ours, theirs, house = street(scene)
    battle = scene.battle
    assert not why_not_boarded(battle, house.models[0], theirs.unit)
    assert worth(battle, house.unit) == 0
    scene.answer(HOW, "Embark on Small Building").run(move_unit(battle, ours.unit))
    assert why_not_boarded(battle, house.models[0], theirs.unit) == "it already carries a unit"
    assert house.unit not in battle.enemies_of(0)
    assert worth(battle, house.unit) > 0


@pytest.mark.rule("hh3.core.buildings")
def test_a_glancing_hit_costs_it_one_hull_point(scene):
    _, _, house = street(scene)
    scene.dice(penetration=[4]).run(inflict(scene.battle, Aim(house.id), Blow(4, None, 3), 1, rule=""))
    scene.run(remove_casualties(scene.battle, house.unit))
    assert house.wounds == [7]


@pytest.mark.rule("hh3.core.buildings")
def test_when_it_falls_its_occupants_get_out_and_check_for_panic_and_it_is_medium_area_terrain(scene):
    ours, _, house = street(scene)
    embark(scene.battle, ours.unit, house.models[0])
    scene.dice(leadership=[4, 4])
    demolish(scene, house)
    assert scene.battle.on_table(ours.unit)
    assert ours.has(ROUTED)
    assert list(scene.battle.ground.areas.values()) == [Density.MEDIUM]


@pytest.mark.rule("hh3.core.buildings")
def test_its_roof_is_an_access_point_and_those_on_it_come_down_with_it(scene):
    ours, _, house = street(scene, size=5)
    scene.enter(Phase.DEPLOYMENT)
    embark(scene.battle, ours.unit, house.models[0])
    scene.enter(Phase.MOVEMENT)
    scene.answer(disembarking.RULE, "the battlements").run(move_unit(scene.battle, ours.unit))
    assert {at.z for at in ours.positions} == {3.1}
    demolish(scene, house)
    assert {at.z for at in ours.positions} == {0}


def test_a_building_is_written_back_as_it_was_read():
    piece = read_piece(ENTRY | {"angle": 30})
    assert read_piece(piece_entry(piece)) == piece


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"kind": "woods"}, "Make its 'kind' \"ruins\""),
        ({"floors": [3]}, "has its own walls and roof"),
        ({"building": "huge"}, "small"),
        ({"size": None, "outline": [[0, 0], [4, 0], [6, 4], [0, 4]]}, "must be a rectangle"),
    ],
)
def test_a_badly_written_building_is_refused(change, complaint):
    with pytest.raises(BadInputError, match=complaint):
        read_piece({key: value for key, value in (ENTRY | change).items() if value})
