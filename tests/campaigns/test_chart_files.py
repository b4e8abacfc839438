import pytest

from tests.campaigns.manual import MAP, MATRIX, TREE
from tests.campaigns.rivals import Rivals
from wartable.errors import BadInputError

FILES = {"tree": TREE, "matrix": MATRIX, "map": MAP}
A_BATTLE = '\n[[battles]]\nname = "Aside"\nmission = "Blitz"\n'
LAST_CELL = '{ a = "Hide", b = "Hide", mission = "Patrol", attacker = "random" },'
START = '[["West Hill"], ["East Hill"]]'
MINES_BORDERS = 'borders = ["West Hill", "East Hill"]'
MISTAKES = [
    ("tree", '"Patrol"', '"Patrl"', r"battle 1 \(The Approach\): There is no mission 'Patrl'. Did you mean 'Patrol'"),
    ("tree", '"Patrol"', '"sector control"', "Sector Control is a mission of hh2"),
    ("tree", '"Patrol"', '"Carnage"', "Carnage is for 3 or 4 armies"),
    ("tree", '"Patrol"', "3", "'mission' must be text in quotes"),
    ("tree", "roles_reversed", "role_reversed", r"battle 3 .*Did you mean 'roles_reversed'"),
    ("tree", '"Ambush!"', '"No Mercy"', "No Mercy has no Attacker"),
    ("tree", 'wins = "The Pursuit"', 'wins = "The Persuit"', "battle 1 .*no battle 'The Persuit'"),
    ("tree", '"Blitz"', '"Blitz"\nif_defender_wins = "The Pursuit"', "'The Pursuit' leads to 'The Bridge'.*never end"),
    ("tree", '"Blitz"', '"Blitz"\nif_defender_wins = "The Bridge"', "'The Bridge' leads to 'The Bridge'"),
    ("tree", "= 2 }", "= 2 }" + A_BATTLE, "no path leads to 'Aside' from the first battle"),
    ("tree", "= 2 }", "= 2 }" + A_BATTLE * 2, "More than one battle is called 'Aside'"),
    ("tree", "= 2 }", "= 2 }" + A_BATTLE * 29, "'battles' has 32 entries, and may have at most 31"),
    ("tree", "= 2 }", "= 7 }", "attacker_bonus: 'command_points' must be from 0 to 6, not 7"),
    ("tree", "= 2 }", "= 2 }\n#" + "x" * 50_000, "at most 50,000 characters"),
    ("tree", "= 2 }", f'= 2 }}\nstory = "{"x" * 501}"', "'story' has 501 characters"),
    ("tree", "= 2 }", "= 2", "not valid TOML"),
    ("tree", '"Night Fight"', '"Fog"', "no battlezone 'Fog'"),
    ("tree", '"Defender"', '"Nobody"', "no side 'Nobody'"),
    ("tree", "draws_go_to", "version = 2\ndraws_go_to", "a version 2 tree file"),
    ("matrix", LAST_CELL, "", "no cell for A's Hide against B's Hide"),
    ("matrix", LAST_CELL, LAST_CELL * 2, "cell 5: A's Hide against B's Hide has a cell already"),
    ("matrix", '"random"', '"C"', "cell 4: There is no attacker 'C'"),
    ("matrix", '"Patrol"', '"Deadlock"', "cell 4: Deadlock has no Attacker"),
    ("matrix", '["Strike", "Hide"]', '["Strike"]', "from 2 to 8, not 1"),
    ("matrix", '["Strike", "Hide"]', '["Strike", "?"]', "needs a letter or a figure"),
    ("matrix", "battles = 5", "battles = 21", "'battles' must be from 1 to 20"),
    ("matrix", "battles = 5", "", "'battles' is missing"),
    ("map", MINES_BORDERS, 'borders = ["West Hill"]', "'East Hill' borders 'The Mine', which does not border it"),
    ("map", MINES_BORDERS, 'borders = ["The Mine"]', r"territory 2 \(The Mine\): it cannot border itself"),
    ("map", "[[starts]]", '[[territories]]\nname="Isle"\nx=20\ny=0\nmission="Blitz"\n[[starts]]', "no way .* 'Isle'"),
    ("map", "x = 10", "x = 0", "'West Hill' and 'East Hill' are too near"),
    ("map", "x = 10", "", r"territory 3 \(East Hill\): 'x' is missing"),
    ("map", 'asset = "Ore"', "", "an 'asset_bonus' and no 'asset'"),
    ("map", START, '[["West Hill"], ["west hill"]]', "start 1: 'West Hill' is held twice"),
    ("map", START, '[["West Hill"], []]', "commander 2 holds nothing"),
    ("map", START, '["West Hill", "East Hill"]', "'commander 1' must be a list"),
    ("map", START, '[["West Hill"]]', "each of 2 to 6 commanders"),
    ("map", START, f"{START}\n[[starts]]\nholdings = {START}", "start 2: there is a start for 2 commanders already"),
]


@pytest.mark.parametrize(("kind", "right", "wrong", "cause"), MISTAKES, ids=[each[-1] for each in MISTAKES])
def test_a_mistake_is_refused_with_its_place_and_its_cause(kind, right, wrong, cause):
    with pytest.raises(BadInputError, match=f"^own.toml: .*{cause}"):
        Rivals(kind, chart=FILES[kind].replace(right, wrong))


def test_a_map_must_have_a_start_for_so_many_commanders():
    with pytest.raises(BadInputError, match="Three Hills has a start for 2 commanders, not for 3"):
        Rivals("map", count=3, chart=MAP)


def test_case_and_stray_spaces_make_no_difference():
    typed = TREE.replace('if_attacker_wins = "The Bridge"', 'If-Attacker-Wins = " the  BRIDGE "')
    club = Rivals("tree", chart=typed.replace('"Blitz"', '" blitz"').replace("points = 2", 'Points = "2"'))

    club.wins("Ann")

    assert (club.battle.mission, club.battle.rules[-1].value) == ("blitz", 2)
