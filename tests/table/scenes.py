"""Models and terrain for the tests, laid out by hand or at random."""

import math
from functools import cache
from random import Random

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.table import oracle
from wartable.table.battlefield import Battlefield, Body
from wartable.table.coherency import Coherency
from wartable.table.footprints import MM, Footprint, Shape
from wartable.table.freedom import Freedom
from wartable.table.generator import generate_table
from wartable.table.measure import Position, offset, path_length, rectangle, within
from wartable.table.placement import set_down
from wartable.table.terrain import Floor, Kind, Solid, Table, Terrain

MARINE = Footprint.round(32 * MM, 1.5)
INCH = Footprint.round(1.0, 1.5)
DREADNOUGHT = Footprint.round(60 * MM, 2.8)
BIKE = Footprint(Shape.OVAL, 75 * MM, 42 * MM, 1.8)
TANK = Footprint(Shape.HULL, 4.6, 3.0, 2.0)
COHERENCY = Coherency(2.0, 6.0)
WHOLE_TABLE = rectangle(0, 0, 72, 48)
BARE = Table()
RUIN = Terrain(Kind.RUINS, rectangle(20, 20, 30, 28), floors=(Floor(rectangle(20, 20, 30, 28), 3.0),))


def examples(count):
    return settings(
        max_examples=count, derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
    )


def in_random_scenes(count):
    """Run a test on scenes made from its `random` argument. A failure prints the seed."""
    return lambda test: examples(count)(given(random=st.integers(0, 2**32).map(Random))(test))


def inches(least, most):
    return st.integers(round(least * 1000), round(most * 1000)).map(lambda thousandths: thousandths / 1000)


footprints = st.one_of(
    st.builds(Footprint.round, inches(0.9, 4), inches(1, 4)),
    st.builds(Footprint, st.sampled_from([Shape.OVAL, Shape.HULL]), inches(2.4, 7), inches(1.3, 2.4), inches(1, 4)),
)
positions = st.builds(Position, inches(10, 26), inches(10, 26), st.just(0.0), st.integers(0, 359).map(float))


def star(centre, radii):
    """A polygon that is concave wherever its radii dip."""
    corners = (offset(centre, 360 * corner / len(radii), radius) for corner, radius in enumerate(radii))
    return tuple((round(x, 3), round(y, 3)) for x, y in corners)


@st.composite
def concave_outlines(draw):
    outline = star(draw(positions).point, draw(st.lists(inches(0.5, 7), min_size=3, max_size=10)))
    return outline[::-1] if draw(st.booleans()) else outline


def block(outline, top=4.0, bottom=0.0, kind=Kind.IMPASSABLE):
    return Terrain(kind, outline, solids=(Solid(outline, top, bottom),))


def table_of(*terrain):
    return Table(terrain=terrain)


def stand(table, *models):
    """A battlefield with models given as (footprint, position) or (footprint, position, unit).

    A model with no unit is in one of its own. Unit 0 is one team, and all the others are its enemies.
    """
    units = [unit[0] if unit else model for model, (_, _, *unit) in enumerate(models)]
    field = Battlefield(table, [Body(model[0], min(unit, 1)) for model, unit in zip(models, units, strict=True)])
    for model, (_, position, *_) in enumerate(models):
        field.place(model, Position(*map(float, position)), units[model])
    return field


def impassable(table):
    return tuple(index for index, piece in enumerate(table.terrain) if piece.kind is Kind.IMPASSABLE)


def club_table(random):
    return _generated(random.randrange(20))


_generated = cache(generate_table)


def near(random, point, reach):
    """A point on the table within reach of another."""
    x, y = offset(point, random.uniform(0, 360), reach * math.sqrt(random.random()))
    return min(72.0, max(0.0, x)), min(48.0, max(0.0, y))


def any_unit(random):
    return random.choice([[MARINE] * 5, [MARINE] * 10, [MARINE] * 15, [DREADNOUGHT] * 2, [BIKE] * 3, [TANK]])


def deployed(random, table, units, spots):
    """A battlefield with each unit set down near its spot, and the ids of each unit's models."""
    field = Battlefield(table, [Body(each, min(unit, 1)) for unit, models in enumerate(units) for each in models])
    ids, freedom, members = iter(range(len(field.bodies))), Freedom(1.0, closed=impassable(table)), []
    for unit, (models, spot) in enumerate(zip(units, spots, strict=True)):
        members.append([next(ids) for _ in models])
        where = {"near": spot, "facing": random.uniform(0, 360), "zone": WHOLE_TABLE}
        for model, path in set_down(field, unit, members[-1], **where, freedom=freedom, coherency=COHERENCY):
            field.place(model, path[-1], unit)
    return field, members


def assert_legal(march, steps):
    """Replay a move through a fresh rehearsal and through the oracle, and return the battlefield that it leaves."""
    rehearsal = march.rehearse()
    assert len({model for model, _ in steps}) == len(steps)
    for model, path in steps:
        assert path[0] == march.field.position(model)
        assert all(position == position.rounded() for position in path)
        assert within(path_length(path), march.allowances[model])
        assert not oracle.faults(rehearsal.field, model, path, march.freedom)
        assert rehearsal.follow(model, path) is None
    return rehearsal.field
