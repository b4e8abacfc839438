from collections import Counter
from itertools import product

import pytest

from wartable.dice import D3, D6, Dice
from wartable.errors import BadInputError


@pytest.mark.parametrize(
    ("written", "printed", "least", "most", "mean"),
    [
        ("3", "3", 3, 3, 3),
        ("0", "0", 0, 0, 0),
        ("d3", "D3", 1, 3, 2),
        ("1D6", "D6", 1, 6, 3.5),
        (" 2d6 + 1 ", "2D6+1", 3, 13, 8),
        ("3+D3", "D3+3", 4, 6, 5),
        ("D6-1", "D6-1", 0, 5, 2.5),
        ("D6x5", "D6x5", 5, 30, 17.5),
        ("D66", "D66", 11, 66, 38.5),
    ],
)
def test_a_value_is_read_as_printed(written, printed, least, most, mean):
    dice = Dice.parse(written)

    assert (str(dice), dice.chances()[0][0], dice.chances()[-1][0]) == (printed, least, most)
    assert dice.mean == pytest.approx(mean)
    assert Dice.parse(printed) == dice


@pytest.mark.parametrize("written", ["", "D", "D8", "2D", "D6+", "-1", "1.5", "six", "D6+D3"])
def test_anything_else_is_refused(written):
    with pytest.raises(BadInputError, match="is not a number or a roll"):
        Dice.parse(written)


def test_a_bucket_of_dice_is_refused():
    with pytest.raises(BadInputError, match="more than 100 dice"):
        Dice.parse("101D6")


def test_a_d3_is_a_d6_halved_and_a_d66_is_tens_then_units():
    assert [D3.total([face]) for face in range(1, 7)] == [1, 1, 2, 2, 3, 3]
    assert (D6.total([4]), Dice.parse("D66").total([3, 5])) == (4, 35)


@pytest.mark.parametrize("written", ["4", "D3", "3D3+2", "3D6", "2D6x3-1", "2D66"])
def test_the_chances_are_those_of_every_possible_throw(written):
    dice = Dice.parse(written)

    totals = Counter(dice.total(faces) for faces in product(range(1, 7), repeat=dice.thrown))

    assert dict(dice.chances()) == pytest.approx({total: ways / 6**dice.thrown for total, ways in totals.items()})
