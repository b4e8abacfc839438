from collections import Counter
from itertools import pairwise

import msgspec
import pytest

from wartable.dice import ScriptedDice, ScriptError, SeededDice, derive_seed

SPLITMIX64_OF_1234567 = 6457827717110365317, 3203168211198807973, 9817491932198370423


def chi_squared(outcomes, kinds):
    expected, counts = len(outcomes) / kinds, Counter(outcomes)
    assert len(counts) == kinds
    return sum((count - expected) ** 2 / expected for count in counts.values())


def test_the_stream_is_splitmix64():
    assert SeededDice(1234567).throw("hit", 3, sides=2**64) == [1 + bits for bits in SPLITMIX64_OF_1234567]


def test_faces_do_not_depend_on_how_throws_are_split_or_on_a_save_between_them():
    dice = SeededDice(5)
    first = dice.throw("hit", 7)
    resumed = msgspec.msgpack.decode(msgspec.msgpack.encode(dice), type=SeededDice)

    assert first + resumed.throw("wound", 0) + resumed.throw("save", 13) == SeededDice(5).throw("any", 20)


def test_faces_are_fair_and_independent_within_a_seed_and_across_seeds():
    faces = SeededDice(1).throw("hit", 18_000)
    openings = [tuple(SeededDice(seed).throw("hit", 2)) for seed in range(3_600)]

    assert set(faces) == {1, 2, 3, 4, 5, 6}
    assert chi_squared(faces, 6) < 20.5  # one chance in a thousand, here and below
    assert chi_squared(list(pairwise(faces))[::2], 36) < 66.6
    assert chi_squared(openings, 36) < 66.6


def test_derived_seeds_differ_with_their_parts_and_fit_in_63_bits():
    seeds = [derive_seed(game, part) for game in range(200) for part in ("table", "dice")]

    assert len({*seeds, derive_seed(1, 23), derive_seed(12, 3)}) == 402
    assert all(0 <= seed < 2**63 for seed in seeds)


def test_a_script_keeps_a_queue_for_each_purpose():
    dice = ScriptedDice()
    dice.add("hit", [1, 2])
    dice.add("wound", [6])
    dice.add("hit", [3])

    assert (dice.throw("wound", 1), dice.throw("hit", 3)) == ([6], [1, 2, 3])
    dice.assert_used_up()


def test_a_script_fails_when_it_runs_out_has_dice_left_or_holds_an_impossible_face():
    dice = ScriptedDice()
    dice.add("hit", [7, 2])

    with pytest.raises(ScriptError, match="3 'hit' dice are thrown, and the script has 2 left"):
        dice.throw("hit", 3)
    with pytest.raises(ScriptError, match="left over"):
        dice.assert_used_up()
    with pytest.raises(ScriptError, match="cannot show"):
        dice.throw("hit", 1)
