"""The models under a marker, against the table's own geometry."""

import random

import pytest

from tests.rulesets.hh2.scene import Scene
from tests.rulesets.hh2.troops import squad
from wartable.dice import Dice
from wartable.odds.markers import Crowd, Scatter, under_a_blast, under_a_template
from wartable.table.measure import offset
from wartable.table.templates import Teardrop

DIRECT_FIRE = Scatter(1 / 3, Dice(2), 4)


def formed_up(models, ranks=2, spacing=1.0):
    scene = Scene()
    _, piece = scene.muster([squad()], [squad(models)])
    crowd = Crowd.in_ranks([scene.battle.profiles[model].footprint for model in piece.models], ranks, spacing)
    scene.place(piece, *((36 + at.x, 24 + at.y) for _, at in crowd.models))
    return scene.battle.field, crowd


def mean_of(beneath):
    return sum(count * chance for count, chance in beneath)


@pytest.mark.parametrize("diameter", [3, 5, 7])
def test_a_blast_covers_what_scattered_markers_do_on_a_table(diameter):
    (field, crowd), chance, covered = formed_up(9, ranks=3), random.Random(diameter), []
    for _ in range(4000):
        inches = 0 if chance.random() < 1 / 3 else max(0, chance.randint(1, 6) + chance.randint(1, 6) - 4)
        covered.append(len(field.under_blast(offset((34, 24), chance.uniform(0, 360), inches), diameter + 0.1)))

    beneath = under_a_blast(crowd, diameter + 0.1, DIRECT_FIRE)

    assert sum(share for _, share in beneath) == pytest.approx(1)
    assert mean_of(beneath) == pytest.approx(sum(covered) / len(covered), rel=0.04)


def test_a_re_roll_helps_and_open_order_hinders():
    close, loose = formed_up(10, spacing=0.5)[1], formed_up(10, spacing=2)[1]
    plain = mean_of(under_a_blast(close, 5, DIRECT_FIRE))

    assert mean_of(under_a_blast(loose, 5, DIRECT_FIRE)) < plain
    assert plain < mean_of(under_a_blast(close, 5, DIRECT_FIRE._replace(may_reroll=True)))


def test_a_template_covers_a_file_as_far_as_it_reaches():
    _, file = formed_up(10, ranks=10)

    assert [under_a_template(file, Teardrop.TEMPLATE, inches) for inches in (1, 5)] == [((4, 1.0),), ((2, 1.0),)]
