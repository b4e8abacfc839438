import msgspec
import pytest
from msgspec.structs import replace

from tests.engine import skirmish
from tests.engine.battles import play, small_game
from tests.engine.skirmish import CHAMPION, FIRST_SQUAD, RAIDERS, SECOND_SQUAD, TANK, casualty, in_line
from wartable.engine import events as e
from wartable.lab.bookkeeping import ledger_of
from wartable.lab.ledger import Ledger
from wartable.table.bulkheads import wall
from wartable.table.measure import centre_of

DEPLOYED = skirmish.history()[: skirmish.history().index(e.RoundBegan(1)) + 1]


def after(*events, seating=None):
    return ledger_of(skirmish.setup(), [*DEPLOYED, *events], seating)


def dealt(ledger):
    return [damage.wounds for damage in ledger.dealt()]


def strikes(models, wounds, step=4):
    used = e.WeaponUsed(FIRST_SQUAD, TANK, "Blade", models, 6, melee=True, rule=f"Step {step}")
    return [used, *(e.Rolled(roll, 0, (), FIRST_SQUAD, passed=n) for roll, n in [("hit", 6), ("wound", wounds)])]


def test_a_battle_is_summed_up():
    ledger = ledger_of(skirmish.setup(), skirmish.history())

    assert (ledger.mission, ledger.map, ledger.first, ledger.scores) == ("Skirmish", "Long Edges", 0, ((2, 0), (3, 0)))
    assert ledger.objectives == (("Hold Ground", (2, 0)), ("First Blood", (1, 0)))
    assert [unit.name for unit in ledger.units] == ["Line Squad 1", "Line Squad 2", "Champion", "Raiders", "Tank"]
    assert ledger.dealt()[FIRST_SQUAD] == pytest.approx((3, 100))
    assert ledger.dealt()[TANK] == pytest.approx((2, 200 / 3))
    assert (ledger.units[CHAMPION].taken, ledger.units[CHAMPION].regained) == (2, 1)
    assert (ledger.units[RAIDERS].destroyed_in, ledger.units[TANK].destroyed_in) == (2, None)
    assert ledger.units[RAIDERS].fell_at == ((30, 38), (32, 38), (34, 38))
    assert msgspec.json.decode(msgspec.json.encode(ledger), type=Ledger) == ledger


def test_the_first_army_comes_first_and_from_the_same_side_wherever_it_sat():
    ledger = ledger_of(skirmish.setup(), skirmish.history(), seating=(1, 0))

    assert (ledger.first, ledger.vp) == (1, (0, 3))
    assert [(unit.army, unit.name) for unit in ledger.units[:3]] == [(0, "Raiders"), (0, "Tank"), (1, "Line Squad 1")]
    assert dealt(ledger) == pytest.approx([0, 2, 3, 0, 0])
    assert ledger.units[0].fell_at == ((42, 10), (40, 10), (38, 10))
    assert max(y for _, y in ledger.zones[0]) == 12


def test_a_character_in_a_squad_has_his_own_kills_and_his_own_wounds():
    ledger = after(
        e.Joined(CHAMPION, FIRST_SQUAD),
        e.WeaponUsed(FIRST_SQUAD, RAIDERS, "Pistol", (4,), 1),
        *casualty(5, FIRST_SQUAD, "Wounds"),
        e.Wounded(4, 1, 2, TANK),
    )

    assert dealt(ledger) == [0, 0, 1, 0, 1]
    assert [(unit.attacked, unit.taken) for unit in ledger.units[:3]] == [(False, 0), (False, 0), (True, 1)]
    assert [unit.joined for unit in ledger.units[:3]] == [False, False, True]


def test_blows_struck_at_one_step_are_credited_by_the_wounds_that_each_caused():
    ledger = after(
        e.Joined(CHAMPION, FIRST_SQUAD),
        *strikes((0, 1, 2), wounds=5, step=5),
        *strikes((0, 1, 2), wounds=1),
        *strikes((4,), wounds=3),
        e.Wounded(8, 2, 2, FIRST_SQUAD),
    )

    assert dealt(ledger) == [0.5, 0, 1.5, 0, 0]


def test_a_unit_that_is_cut_down_loses_the_wounds_that_it_had_left_to_its_pursuer():
    ledger = after(e.Wounded(4, 1, 2, TANK), e.Slain(4, by=RAIDERS, rule="Sweeping Advance"))

    assert ledger.units[CHAMPION].harmed_by == ((RAIDERS, 2), (TANK, 1))


def test_what_no_enemy_did_is_put_down_to_its_rule():
    ledger = after(e.Wounded(0, 1, 0, rule="Gets Hot"), e.Slain(0), *casualty(1, CHAMPION, ""), e.Slain(2, rule="Fled"))

    assert ledger.units[FIRST_SQUAD].mishaps == (("Gets Hot", 1), ("Friendly fire", 1), ("Fled", 1))
    assert not any(dealt(ledger))


def test_passengers_die_where_their_transport_was_and_reserves_nowhere():
    aboard = [e.Withdrawn(RAIDERS, 8), e.Moved(TANK, in_line(range(8, 9), 50, 40, 25), 15)]

    ledger = after(*aboard, e.Slain(8), e.Slain(5), e.Withdrawn(SECOND_SQUAD), e.Slain(3))

    assert (ledger.units[RAIDERS].fell_at, ledger.units[SECOND_SQUAD].fell_at) == (((50, 25),), ())
    assert [unit.name for unit in ledger.units if unit.carried] == ["Tank"]


@pytest.mark.parametrize("mission", ["heart-of-battle", "strike-and-fade"])
def test_the_books_of_a_real_battle_balance(mission):
    game = play(small_game(mission))

    ledger = ledger_of(game.battle.setup, game.events, seating=(1, 0))

    assert ledger.vp == game.battle.state.outcome.vp[::-1]
    assert 0 < sum(unit.wounds_left for unit in ledger.units) == sum(each.wounds for each in game.battle.models)
    for unit in ledger.units:
        assert unit.wounds - unit.taken + unit.regained == unit.wounds_left
        assert sum(lost for _, lost in (*unit.harmed_by, *unit.mishaps)) == pytest.approx(unit.taken, abs=0.01)
    for army, player in enumerate((1, 0)):
        held = [each for each in game.events if isinstance(each, e.Scored) and each.markers and each.player == player]
        assert sum(unit.vp for unit in ledger.units if unit.army == army) == sum(each.points for each in held)
    assert any(unit.vp for unit in ledger.units)


def test_the_walls_are_turned_with_the_table():
    setup = skirmish.setup()
    setup = replace(setup, table=replace(setup.table, terrain=(wall((2, 5), (8, 5)),)))

    (ours,), (theirs,) = (ledger_of(setup, DEPLOYED, seating).walls for seating in ((0, 1), (1, 0)))

    assert {centre_of(ours), centre_of(theirs)} == {(5, 5), (setup.table.width - 5, setup.table.depth - 5)}
