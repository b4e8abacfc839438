import pytest
from msgspec.structs import replace

from tests.rulesets.hh2.apex.field import (
    ASHES,
    PYRE,
    in_reserve,
    last_asked,
    mapped,
    mustered,
    play_set_up,
    refusal,
    under_way,
)
from tests.rulesets.hh2.buildings.works import fortification
from tests.rulesets.hh2.missions.stage import PLACING, end_game_turn, scores, wipe_out
from tests.rulesets.hh2.troops import army, squad, tactical_squad, vehicle
from wartable import files
from wartable.engine.answers import Pointed
from wartable.engine.events import Deployed, NotApplied, Rolled, ZonesDrawn
from wartable.errors import BadInputError
from wartable.rulesets.armies import check_army, load_army
from wartable.rulesets.hh2.apex.grav_mines import put_mine
from wartable.rulesets.hh2.apex.pyre_deployment import SCATTERED, deploy_vanguards
from wartable.rulesets.hh2.apex.sections import RULE as VANGUARD
from wartable.rulesets.hh2.apex.sections import divide_army
from wartable.rulesets.hh2.missions.reserves.arriving import RULE as ARRIVING
from wartable.rulesets.hh2.missions.reserves.arriving import roll_for_reserves
from wartable.rulesets.hh2.missions.sides import defender
from wartable.rulesets.hh2.missions.terms import HELD_BACK
from wartable.rulesets.hh2.movement.fall_back import fall_back
from wartable.rulesets.hh2.terms import FALLING_BACK, PINNED
from wartable.rulesets.registry import new_game, set_up

pyre = pytest.mark.rule("hh2.mission.pyre-of-ambition")
sections = pytest.mark.rule("hh2.mission-rule.vanguard-and-rearguard")
HIT = 5


def set_up_the_pyre(scene, first, second, *, seize=1):
    """With no mines or hulks, and a Defender's Vanguard of one unit."""
    pieces = mustered(scene, PYRE, first, second)
    scene.dice(pieces=[1, 1], scatter=[HIT], seize=[seize])
    scene.answer("Grav-mines", "none").answer("Dropship Hulks", "none")
    play_set_up(scene)
    return pieces


@pyre
@pytest.mark.parametrize(("seize", "first"), [(5, 1), (6, 0)])
def test_the_larger_army_defends_places_the_markers_and_may_seize_the_initiative(scene, seize, first):
    set_up_the_pyre(scene, [squad(5)], [squad(4)], seize=seize)

    placing = last_asked(scene, PLACING)
    assert (defender(scene.battle), placing.player, len(scene.battle.state.markers)) == (0, 0, 3)
    assert all(placing.faults(Pointed(at)) for at in ((10, 24), (20, 5), (36, 30)))
    assert scene.battle.state.order[0] == first
    assert scene.events(ZonesDrawn)[0].rule.endswith("house rule")


@pyre
def test_armies_that_are_alike_roll_off_for_roles(scene):
    scene.dice(roll_off=[2, 5]).answer("Attacker and Defender", "Defender")

    set_up_the_pyre(scene, [squad()], [squad()])

    assert defender(scene.battle) == 1


@pyre
def test_no_unit_may_deep_strike_and_one_that_could_only_drop_in_is_left_out(scene):
    pod = vehicle(kind="Vehicle (Transport)", rules=["Orbital Assault Vehicle"], M="-", Capacity=10)

    *_, left_out = set_up_the_pyre(scene, [squad(rules=["Deep Strike"])] * 3, [squad(5), pod])

    assert not [decision for decision in scene.asked if "Assault" in decision.rule]
    assert scene.events(NotApplied, unit=left_out.id)


@sections
@pytest.mark.parametrize(("units", "one_in", "most"), [(6, 3, 2), (5, 3, 1), (2, 3, 1), (7, 2, 3)])
def test_a_vanguard_has_no_more_than_its_share_and_the_rest_start_in_reserve(scene, units, one_in, most):
    *ours, _ = mapped(scene, PYRE, [squad()] * units, [squad()])

    scene.run(divide_army(scene.battle, 0, one_in))

    assert sum(not HELD_BACK.on(piece.unit) for piece in ours) == most


@pyre
@sections
@pytest.mark.parametrize(("units", "most"), [(5, 1), (6, 2)])
def test_the_pyres_vanguard_is_a_third_of_the_army(scene, units, most):
    _, *attackers = set_up_the_pyre(scene, [squad(10)], [squad()] * units)

    assert sum(scene.battle.on_table(piece.unit) for piece in attackers) == most


@sections
def test_a_vanguard_may_be_smaller_but_not_empty(scene):
    *ours, _ = mapped(scene, PYRE, [squad()] * 9, [squad()])
    scene.answer(VANGUARD, "Add", "Leave the rest")

    scene.run(divide_army(scene.battle, 0, 3))

    assert "Leave the rest in the Rearguard" not in [option.label for option in scene.asked[0].options]
    assert sum(not HELD_BACK.on(piece.unit) for piece in ours) == 1


@sections
def test_a_dedicated_transport_is_not_counted_and_goes_with_its_unit(scene):
    rhino = vehicle(kind="Vehicle (Transport)", role="Dedicated Transport", name="Rhino", Capacity=10)
    listed = army([squad(name="Riders"), rhino, *[squad()] * 4])
    listed = replace(listed, units=(listed.units[0], replace(listed.units[1], parent=0), *listed.units[2:]))
    *ours, _ = mustered(scene, PYRE, listed, [squad()])
    scene.answer(VANGUARD, "Add Riders and Rhino")

    scene.run(divide_army(scene.battle, 0, 3))

    assert [HELD_BACK.on(piece.unit) for piece in ours] == [False, False, True, True, True, True]


@pyre
def test_the_attackers_vanguard_must_use_both_zones_and_deploys_first(scene):
    first, second, theirs = mapped(scene, PYRE, [squad(), squad()], [squad()])
    scene.dice(scatter=[HIT]).answer("Deployment", "Deploy", "east")

    scene.run(deploy_vanguards(scene.battle))

    assert (first.positions[0].x > 60, second.positions[0].x < 12) == (True, True)
    assert [event.unit for event in scene.events(Deployed)] == [first.id, second.id, theirs.id]
    assert sum("zone" in label for each in scene.asked for label in labels_of(each)) == 2


def labels_of(decision):
    return [option.label for option in getattr(decision, "options", ())]


@pyre
def test_a_defenders_first_model_scatters_a_d6_and_the_rest_form_up_on_it(scene):
    ours, theirs = mapped(scene, PYRE, [squad()], [squad(3)])
    in_reserve(scene, ours)
    scene.dice(scatter=[1], direction=[90], distance=[4]).answer(SCATTERED, Pointed((30, 20)))

    scene.run(deploy_vanguards(scene.battle))

    assert theirs.positions[0].point == (30, 24)
    assert "Deployment Zone" in refusal(last_asked(scene, SCATTERED), Pointed((12.2, 20)))
    forming = last_asked(scene, "Deployment")
    shifted = type(forming.suggest())(tuple((m, (at._replace(y=at.y + 1),)) for m, (at,) in forming.suggest().steps))
    assert "must stay" in refusal(forming, shifted)


def test_the_place_suggested_is_clear_of_the_mines(scene):
    ours, theirs = mapped(scene, PYRE, [squad()], [squad()])
    in_reserve(scene, ours)
    put_mine(scene.battle, (32, 24))
    scene.dice(scatter=[HIT])

    scene.run(deploy_vanguards(scene.battle))

    assert 41 < theirs.positions[0].x < 45


@pyre
def test_a_fortification_stands_outside_the_zones_and_does_not_scatter(scene):
    ours, bunker = mapped(scene, PYRE, [squad()], [fortification()])
    in_reserve(scene, ours)

    scene.run(deploy_vanguards(scene.battle))

    assert 12 < bunker.positions[0].x < 60


@pyre
def test_the_attacker_places_a_model_that_scatters_off_the_table(scene):
    ours, theirs = mapped(scene, PYRE, [squad()], [squad()])
    scene.place(ours, (11, 2))
    scene.dice(scatter=[1], direction=[270], distance=[4]).answer(SCATTERED, Pointed((20, 2)), Pointed((30, 4)))

    scene.run(deploy_vanguards(scene.battle))

    mishap = last_asked(scene, SCATTERED)
    assert (mishap.player, theirs.positions[0].point) == (0, (30, 4))
    assert '12"' in refusal(mishap, Pointed((33, 2)))
    assert '6"' in refusal(mishap, Pointed((17, 2)))


@pyre
@pytest.mark.parametrize(("player", "ways"), [(0, 6), (1, 2)])
def test_reserves_come_from_the_edge_inside_the_zones_or_outside_them(scene, player, ways):
    pieces = under_way(scene, PYRE, [squad()], [squad()], game_turn=2, active=player)
    in_reserve(scene, *pieces)
    scene.dice(reserves=[3])

    scene.perform(roll_for_reserves())

    moves = [label for label in scene.offered(ARRIVING) if label.startswith("Move")]
    assert len(moves) == ways
    assert all(('between 12" and 60"' in label) == bool(player) for label in moves)


@pyre
def test_a_defender_falls_back_to_the_nearest_marker_and_is_pinned_there(scene):
    ours, theirs = under_way(scene, PYRE, [squad()], [squad()], markers=[(36, 24), (36, 10)])
    scene.place(ours, (45, 3))
    scene.place(theirs, (28, 10))
    scene.dice(fall_back=[1, 2, 1, 2, 6, 6])

    scene.run(fall_back(scene.battle, ours.unit))
    scene.run(fall_back(scene.battle, theirs.unit))
    on_the_way = theirs.positions[0].x, theirs.has(FALLING_BACK)
    scene.run(fall_back(scene.battle, theirs.unit))

    assert (ours.positions[0].x, on_the_way) == (pytest.approx(48, abs=0.1), (pytest.approx(31, abs=0.1), True))
    assert theirs.positions[0].x == pytest.approx(35, abs=0.1)
    assert (theirs.has(FALLING_BACK), theirs.has(PINNED)) == (False, True)


@pyre
def test_the_defender_scores_only_for_markers_and_the_attacker_only_for_units(scene):
    armies = [tactical_squad(), squad()], [tactical_squad(), tactical_squad(), squad(rules=["Warlord"])]
    ours, lost, *holders, warlord = under_way(scene, PYRE, *armies, markers=[(20, 10), (36, 10), (52, 10)])
    for piece, x in zip((ours, *holders), (20, 36, 52), strict=True):
        scene.place(piece, (x, 10))
    wipe_out(scene, lost)
    wipe_out(scene, warlord)

    scene.next_turn()
    scene.next_turn()

    assert (scores(scene, "Hold Until Relieved"), scores(scene, "Units Destroyed")) == ([(1, 2)], [(0, 1)])
    assert [player.vp for player in scene.battle.state.players] == [1, 2]


@pytest.mark.rule("hh2.mission.pyre-of-ambition", "hh2.mission.ashes-of-victory")
@pytest.mark.parametrize("mission", [PYRE, ASHES])
@pytest.mark.parametrize(
    ("game_turn", "roll", "ends"),
    [(3, [], False), (4, [3], False), (4, [4], True), (5, [2], False), (5, [3], True), (6, [], True)],
)
def test_the_defender_rolls_for_the_length_and_an_empty_table_ends_nothing(scene, mission, game_turn, roll, ends):
    under_way(scene, mission, [squad()], [squad()], game_turn=game_turn)
    scene.dice(game_length=roll)

    end_game_turn(scene)

    assert bool(scene.battle.state.outcome) == ends
    assert [event.player for event in scene.events(Rolled)] == [1] * len(roll)


@pyre
def test_only_the_defender_may_spend_a_quarter_more():
    starter = load_army("sons-of-horus-2500")

    verdict = check_army(starter, points=2000, mission=PYRE)

    assert not verdict.problems
    assert any("must be the Defender" in each for each in verdict.unchecked)
    assert check_army(starter, points=1990, mission=PYRE).problems
    assert check_army(starter, points=2000, mission=ASHES).problems


@pyre
@pytest.mark.parametrize("role", ["Lords of War", "Primarch"])
def test_neither_army_may_have_a_lord_of_war_or_a_primarch(role):
    listed = army([squad(role=role, name="Giant")])

    complaints = {mission: " ".join(check_army(listed, mission=mission).problems) for mission in (PYRE, ASHES)}

    assert ["allows no Lord of War or Primarch" in each for each in complaints.values()] == [True, False]


OWN_MAPS = """
dropship_hulk = { length = 6, width = 6 }
ashes_of_victory.zones = [{ name = "keep", outline = [[30, 18], [42, 18], [42, 30], [30, 30]], edges = [] }]

[pyre_of_ambition]
from_the_book = true
zones = [
    { name = "north", outline = [[0, 40], [72, 40], [72, 48], [0, 48]], edges = ["north"] },
    { name = "south", outline = [[0, 0], [72, 0], [72, 8], [0, 8]], edges = ["south"] },
]
"""


def with_own_maps(text, tmp_path, monkeypatch):
    monkeypatch.setattr(files, "home_folder", lambda: tmp_path)
    (tmp_path / "house-rules").mkdir()
    (tmp_path / "house-rules" / "apex-missions.toml").write_text(text)
    return new_game(set_up([army([squad(5)]), army([squad()])], seed=1, mission=PYRE))


def test_an_owner_of_the_book_can_replace_the_map(tmp_path, monkeypatch):
    game = with_own_maps(OWN_MAPS, tmp_path, monkeypatch)

    drawn = next(event for event in game.battle.events if isinstance(event, ZonesDrawn))
    assert ([zone.name for zone in drawn.zones], drawn.rule) == (["north", "south"], "Deployment Maps")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("[72, 48]", "[80, 48]", "north zone must be"),
        ("[0, 0], [72, 0], [72, 8], [0, 8]", "[9, 9], [20, 9], [20, 20]", "along an edge"),
    ],
)
def test_a_map_that_cannot_be_played_is_refused_with_its_cause(tmp_path, monkeypatch, old, new, cause):
    with pytest.raises(BadInputError, match=cause):
        with_own_maps(OWN_MAPS.replace(old, new), tmp_path, monkeypatch)
