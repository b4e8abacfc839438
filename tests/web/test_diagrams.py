"""A campaign's tree or map, as it is drawn."""

import re

import pytest

from tests.campaigns.rivals import Rivals
from wartable.campaigns.displays import Diagram, Place, Route
from wartable.web.campaigns.drawing import drawn
from wartable.web.campaigns.land import land_of

CENTRES = {"a": (0, 0), "b": (100, 0), "c": (50, 87), "far": (400, 0)}


def test_land_meets_only_where_there_is_a_border():
    borders = {frozenset(pair) for pair in (("a", "b"), ("b", "c"), ("b", "far"))}

    cells, touching = land_of(CENTRES, borders, 100)

    assert touching == borders - {frozenset(("b", "far"))}
    assert cells["a"].distance(cells["b"]) < 0.5
    assert cells["a"].distance(cells["c"]) > 8


def test_a_border_that_is_no_edge_is_drawn_as_a_crossing():
    places = tuple(Place(name, name, x / 100, y / 100) for name, (x, y) in CENTRES.items())

    figure = drawn(Diagram("Isles", places, (Route("a", "b"), Route("b", "far")), is_map=True), ["Ann", "Bo"])

    assert figure.split('aria-label="Key"')[0].count('class="way"') == 1
    assert "A crossing" in figure


def test_a_tree_shows_the_path_taken_and_says_it_in_words():
    club = Rivals("tree")
    club.wins("Ann", "Bo")

    drawing = drawn(club.report().diagram, club.report().sides).split('aria-label="Key"')[0]

    assert (drawing.count('class="way taken"'), drawing.count('class="way"')) == (2, 4)
    assert "The Trap, Ambush!: won by Defender" in drawing
    assert drawing.count(">(house rule)</text>") == 3


@pytest.mark.parametrize(("sides", "marks"), [(["Ann", "bo"], ["B", "A", "B"]), (["Ann", "Al"], ["2", "1", "2"])])
def test_a_side_has_a_mark_as_well_as_a_colour(sides, marks):
    figure = drawn(Diagram("One", (Place("a", "Hill", 0, 0, side=1),), ()), sides)

    assert re.findall(r'<text y="4">(.)</text>', figure) == marks


@pytest.mark.parametrize("is_map", [False, True])
def test_names_stay_text(is_map):
    text = '"><i>'
    places = Place("a", text, 0, 0, text, side=0), Place("b", text, 0, 1)

    figure = drawn(Diagram(text, places, (Route("a", "b", text),), is_map, text), [text, "Bo"])

    assert "<i>" not in figure
    assert "&lt;i&gt;" in figure
