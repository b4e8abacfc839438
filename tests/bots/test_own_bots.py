"""Bots named as module:Class, well behaved and not."""

import re
import sys

import pytest
from msgspec.structs import replace

from tests.engine.battles import small_setup
from wartable.bots.bot import play_out
from wartable.bots.registry import bot_names, bots_for
from wartable.errors import BadInputError
from wartable.rulesets.registry import new_game

MINE = "my_bot:Mine"
MEEK = "class Mine:\n    def decide(self, view, decision):\n        return decision.suggest()\n"


def bots(seed=1):
    names = bot_names(MINE, 2)
    return bots_for(replace(small_setup(seed=seed), played_by=names), trusted=names)


def test_a_bot_in_the_current_folder_plays_a_battle_and_its_name_keeps_its_case(bot_file):
    bot_file(MEEK)

    assert bot_names(f" Greedy , {MINE} ", 2) == ("greedy", MINE)
    assert play_out(new_game(small_setup()), bots()).verdict


def test_a_class_that_asks_for_a_seed_gets_one_for_its_battle_and_seat(bot_file):
    bot_file(f"seeds = []\n{MEEK}    def __init__(self, depth=2, seed=None):\n        seeds.append(seed)\n")

    for seed in (1, 2, 1):
        bots(seed)

    seeds = [seed for seed in sys.modules["my_bot"].seeds if seed]
    assert (len(set(seeds)), seeds[:2]) == (4, seeds[4:])


@pytest.mark.parametrize(
    ("name", "source", "message"),
    [
        ("my_bt:Mine", MEEK, "no module 'my_bt' .* Put my_bt.py in the current folder"),
        ("club.bots:Mine", MEEK, "no module 'club.bots' .* Put club/bots.py in"),
        ("my_bot:mine", MEEK, r"no class 'mine' in .*my_bot\.py\. Did you mean 'Mine'"),
        ("my_bot.py:Mine", MEEK, "write my_bot:Mine"),
        ("my_bot:", MEEK, "write my_bot:Mine"),
        (":Mine", MEEK, "write my_bot:Mine"),
        ("my_bot", MEEK, "no bot 'my_bot'.* as module:Class"),
        (MINE, "Mine = 3", "no class 'Mine'"),
        (MINE, "class Mine: ...", "has no method decide"),
        (MINE, "\n1 / 0", r"could not be imported: ZeroDivisionError: .*my_bot\.py, line 2"),
        (MINE, "import my_tables", r"could not be imported: .*'my_tables' .*my_bot\.py, line 1"),
        (MINE, "\nclass Mine", r"could not be imported: SyntaxError: .*my_bot\.py, line 2"),
        (MINE, "raise SystemExit", r"could not be imported: SystemExit .*my_bot\.py, line 1"),
        (MINE, f"{MEEK}    def __init__(self, depth): ...", "could not be made .*`seed`.*'depth'"),
        (MINE, f"{MEEK}    def __init__(self): [][0]", r"could not be made .*IndexError.*line 4, in __init__"),
    ],
)
def test_a_bot_that_cannot_be_loaded_is_refused_with_the_cause(bot_file, name, source, message):
    bot_file(source)

    with pytest.raises(BadInputError, match=message):
        bot_names(name, 2)


@pytest.mark.parametrize(
    ("body", "cause", "place"),
    [
        ("return pick({})", "failed at .*KeyError: 'best'", "line 4, in pick"),
        ("return statistics.mean([])", "failed at .*StatisticsError", "line 7, in decide"),
        ("sys.exit(3)", "failed at .*SystemExit: 3", "line 7, in decide"),
        ("pass", "it gave None, but a Pick needs Picked", "line 6"),
        ("return 0", "it gave 0, but a Pick needs Picked", "line 6"),
        ("return Pointed((1.0, 1.0))", "it gave Pointed.*but a Pick needs Picked", "line 6"),
        ("return Picked((numpy.int64(0),))", "not NumPy's", "line 6"),
        ("return Picked((99,))", "illegally: pick different options from 0 to", "line 6"),
    ],
)
def test_a_bot_that_misbehaves_is_named_with_the_cause_and_the_place(bot_file, body, cause, place):
    bot_file(
        "import statistics, sys, numpy\nfrom wartable.engine.answers import Picked, Pointed\n"
        "def pick(scores):\n    return scores['best']\n"
        f"class Mine:\n    def decide(self, view, decision):\n        {body}\n"
    )
    game = new_game(small_setup())

    with pytest.raises(BadInputError) as refusal:
        play_out(game, bots())

    assert re.search(rf"The bot '{MINE}' .*{cause}.*my_bot\.py, {place}", str(refusal.value))
    assert game.decision.prompt in str(refusal.value)


def test_what_a_bot_prints_is_kept_off_standard_output(bot_file, capsys):
    bot_file("print('loaded')\n" + MEEK.replace("return", "print('thinking'); return"))
    game = new_game(small_setup())

    bots()[0].decide(game.view(game.decision.player), game.decision)

    assert capsys.readouterr() == ("", "loaded\nthinking\n")


@pytest.mark.parametrize("options", [{}, {"trusted": ("my_bot:Other",)}])
def test_a_name_that_only_a_set_up_holds_is_never_imported(bot_file, options):
    bot_file(MEEK)

    with pytest.raises(BadInputError, match="run only when you name it with --bots"):
        bots_for(replace(small_setup(), played_by=(MINE, MINE)), **options)

    assert "my_bot" not in sys.modules
