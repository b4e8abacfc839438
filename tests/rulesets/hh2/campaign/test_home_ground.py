import pytest
from msgspec.structs import replace

from tests.rulesets.hh2.missions.companies import play
from tests.rulesets.hh2.missions.reserves import reinforce
from tests.rulesets.hh2.missions.stage import end_battle, scores
from tests.rulesets.hh2.troops import army, squad
from wartable.engine.events import NotApplied
from wartable.engine.setup import CampaignRule, Setup
from wartable.rulesets.hh2.missions.deployment import deploy_armies
from wartable.rulesets.hh2.missions.first_turn import roll_off_to_go_first, seizes
from wartable.rulesets.hh2.missions.reserves.declaring import hold_back
from wartable.rulesets.hh2.missions.reserves.flanking import place_flanking_markers
from wartable.rulesets.hh2.seats import seats_led_by
from wartable.rulesets.hh2.vehicles.transports import board
from wartable.table.measure import rectangle
from wartable.table.scenery import FLOOR_THICKNESS
from wartable.table.terrain import Kind, Table, Terrain

domain = pytest.mark.rule("hh2.campaign.ancient-domain")
claim = pytest.mark.rule("hh2.campaign.a-claim-marked-in-stone")
CLAIM = "A Claim Marked in Stone"
SONS = squad(rules=["Legiones Astartes (Sons of Horus)"])
FISTS = squad(rules=["Legiones Astartes (Imperial Fists)"], name="Fists")


def on_cthonia(scene, first, second, **options):
    scene.campaign_rules = [CampaignRule("ancient-domain"), CampaignRule("a-claim-marked-in-stone")]
    return scene.muster(first, second, **options)


@domain
@pytest.mark.parametrize(("legion", "roll", "arrives"), [(SONS, 1, False), (SONS, 2, True), (squad(), 2, False)])
def test_the_whole_army_of_the_sons_of_horus_arrives_on_a_two(scene, legion, roll, arrives):
    waiting, deployed, _ = on_cthonia(scene, [squad(), legion], [SONS])
    hold_back(scene.battle, [waiting.unit])
    scene.line_up(deployed, 5)
    reinforce(scene.dice(reserves=[roll]), 2)

    assert scene.battle.on_table(waiting.unit) is arrives


@domain
@pytest.mark.parametrize(("player", "dice", "seized"), [(0, [5, 6], True), (0, [1, 5], False), (1, [5], False)])
def test_they_alone_reroll_to_seize_the_initiative_and_only_once(scene, player, dice, seized):
    on_cthonia(scene, [SONS], [FISTS])

    assert scene.dice(seize=dice).run(seizes(scene.battle, player)) is seized


@domain
def test_they_do_not_reroll_for_strategic_advantage(scene):
    on_cthonia(scene, [SONS], [FISTS])

    assert scene.dice(roll_off=[1, 2]).run(roll_off_to_go_first(scene.battle, "it")) == 1


@domain
@claim
def test_an_allied_detachment_of_the_legion_is_not_enough():
    led = army([SONS, squad()])
    allied = replace(led, units=(replace(led.units[0], detachment="Allied"), led.units[1]))

    assert seats_led_by(Setup("hh2", "crucible-of-war", 1, (allied, led), Table()), "Sons of Horus") == [1]


@pytest.mark.parametrize(
    ("armies", "mission", "why"),
    [(([squad()], [squad()]), None, "no army's Primary Detachment"), (([SONS], [FISTS]), "sector-control", "Mortalis")],
)
def test_each_says_why_it_does_nothing(scene, armies, mission, why):
    assert len(on_cthonia(scene, *armies, mission=mission)) == 2
    assert sum(why in event.why for event in scene.events(NotApplied)) == 2


def fortify(scene, *answers, has_a_zone=True, terrain=()):
    """Offer the wall and deploy. Returns the Imperial Fists, their auxiliaries, the enemy and the Strongpoints."""
    fists, others, enemy, *wall = on_cthonia(scene, [FISTS, squad()], [squad()], terrain=terrain)
    scene.battle.state.players[0].zone = 0 if has_a_zone else None
    steps = scene.battle.mission.set_up
    scene.answer(CLAIM, *answers[:1]).answer("Embarking", *answers[1:])
    play(scene, steps[steps.index(place_flanking_markers) - 1], *[deploy_armies] * has_a_zone)
    return fists, others, enemy, wall


@claim
def test_the_imperial_fists_raise_three_strongpoints_in_their_zone_for_no_points(scene):
    *_, wall = fortify(scene)
    cards = [scene.battle.unit_cards[piece.id] for piece in wall]
    (west, middle), *others = sorted(piece.positions[0].point for piece in wall)

    assert [(card.name, card.player, card.points) for card in cards] == [("Fortified Wall", 0, 0)] * 3
    assert west < 24
    assert [y - middle for _, y in others] == pytest.approx([6, 12], abs=0.1)


@claim
def test_the_first_strongpoint_leaves_room_for_the_others(scene):
    walls = (8, 19, 16, 20), (8, 28, 16, 29), (8, 19, 9, 29), (15, 19, 16, 29)
    *_, wall = fortify(scene, terrain=[Terrain(Kind.IMPASSABLE, rectangle(*corners)) for corners in walls])

    assert all(scene.battle.on_table(piece.unit) for piece in wall)


@claim
def test_bots_are_told_to_keep_the_garrison_and_to_raze_its_strongpoint(scene):
    fists, *_, wall = fortify(scene, "Deploy", "Fists")
    (ours,), (theirs,) = (scene.battle.mission.scoring[-1].stakes(scene.battle, player) for player in (0, 1))

    assert (ours.places, ours.only, ours.at_the_end) == ((wall[0].positions[0].point,), (fists.id,), True)
    assert (theirs.points, theirs.units) == (1, (wall[0].id,))


@claim
def test_they_may_do_without_it(scene):
    *_, wall = fortify(scene, "Do without")
    end_battle(scene)

    assert ([scene.battle.on_table(piece.unit) for piece in wall], scores(scene, CLAIM)) == ([False] * 3, [])


@claim
def test_an_army_with_no_zone_has_no_wall(scene):
    fortify(scene, has_a_zone=False)

    assert scene.events(NotApplied, rule=CLAIM, why="its army has no Deployment Zone in this mission")


@claim
@pytest.mark.parametrize(
    ("garrisons", "points"),
    [(["Fists"], [(0, 1)]), (["Squad", "Fists"], [(0, 1)]), (["Squad"], []), (["empty"], [])],
)
def test_imperial_fists_inside_score_one_point_as_the_battle_ends(scene, garrisons, points):
    fortify(scene, "Deploy", *garrisons)
    scene.next_turn()
    assert scores(scene, CLAIM) == []

    end_battle(scene)
    assert scores(scene, CLAIM) == points


@claim
@pytest.mark.parametrize(
    ("x", "z", "points"), [(0, 3 + FLOOR_THICKNESS, [(0, 1)]), (2.5, 0, [])], ids=["on it", "beside it"]
)
def test_so_do_those_on_its_battlements(scene, x, z, points):
    fists, *_, wall = fortify(scene, "Deploy", "empty")
    at = wall[2].positions[0]
    scene.place(fists, (at.x + x, at.y, z))
    end_battle(scene)

    assert scores(scene, CLAIM) == points


@claim
@pytest.mark.parametrize(("inside", "points"), [((0, 1), [(0, 1)]), ((2,), [])], ids=["two of its own", "the enemy"])
def test_a_wall_is_worth_one_point_and_only_to_its_builders(scene, inside, points):
    pieces = on_cthonia(scene, [FISTS, FISTS], [FISTS])
    for number, (garrison, strongpoint) in enumerate(zip((pieces[at] for at in inside), pieces[3:], strict=False)):
        scene.place(strongpoint, (10, 10 + 7 * number))
        board(scene.battle, garrison.unit, strongpoint.models[0])
    end_battle(scene)

    assert scores(scene, CLAIM) == points
