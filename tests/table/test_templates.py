import math

import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st

from tests.table import oracle
from tests.table.scenes import BARE, INCH, RUIN, examples, footprints, positions, stand, table_of
from wartable.table import templates
from wartable.table.templates import Teardrop

pytestmark = pytest.mark.rule("hh2.core.blast-markers-and-templates")

MARKERS = {
    templates.SMALL_BLAST: 3,
    templates.LARGE_BLAST: 5,
    templates.MASSIVE_BLAST: 7,
    templates.APOCALYPTIC_BLAST: 10,
}
crowds = st.lists(st.tuples(footprints, positions), min_size=1, max_size=6)


def assert_hits(field, hit, marker):
    for model in field.standing().tolist():
        base = oracle.base(field, model)
        assert oracle.gap(base, marker) <= oracle.ROUGHLY if model in hit else not oracle.overlap(base, marker)


@pytest.mark.parametrize(("marker", "diameter"), MARKERS.items())
def test_a_marker_hits_a_base_that_it_partly_covers_and_not_one_that_it_only_touches(marker, diameter):
    edge = diameter / 2 + 0.5
    field = stand(BARE, (INCH, (20, 20)), (INCH, (20 + edge - 0.02, 20)), (INCH, (20, 20 + edge)))

    assert field.under_blast((20, 20), marker) == [0, 1]


def test_a_marker_hits_every_level_and_no_model_that_has_been_removed():
    field = stand(table_of(RUIN), (INCH, (25, 24)), (INCH, (25, 24, 3)), (INCH, (26, 24)))
    field.remove(2)

    assert field.under_blast((25, 24), templates.SMALL_BLAST) == [0, 1]


@examples(60)
@given(crowds, positions, st.sampled_from(list(MARKERS)))
def test_blast_markers_hit_the_bases_beneath_them(crowd, centre, diameter):
    field = stand(BARE, *crowd)

    assert_hits(field, field.under_blast(centre.point, diameter), (shapely.Point(centre.point), diameter / 2))


@examples(60)
@given(crowds, positions, st.sampled_from(Teardrop))
def test_templates_hit_the_bases_beneath_them(crowd, tip, template):
    field, outline = stand(BARE, *crowd), template.outline(tip.point, tip.facing)

    assert_hits(field, field.under_template(outline), oracle.area(outline))


@pytest.mark.parametrize(("template", "length"), [(Teardrop.TEMPLATE, 8), (Teardrop.HELLSTORM, 16)])
def test_a_template_is_a_teardrop_that_widens_away_from_its_tip(template, length):
    shape = shapely.Polygon(template.outline((10, 10), 90))

    assert shape.bounds[1::2] == pytest.approx((10, 10 + length))
    assert shape.area == pytest.approx(shape.convex_hull.area)
    assert shape.centroid.y > 10 + length * 0.55


def test_the_barrage_marker_is_five_large_blasts_that_overlap():
    middle, *leaves = templates.clover((20, 20), 30)

    assert (middle, len(leaves)) == ((20, 20), 4)
    assert all(2.5 < math.dist(middle, leaf) < 5 for leaf in leaves)
    assert shapely.MultiPoint(leaves).centroid.coords[0] == pytest.approx(middle)
