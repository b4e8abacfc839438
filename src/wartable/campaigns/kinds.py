"""The kinds of campaign."""

from wartable.campaigns.charts.map import MAP
from wartable.campaigns.charts.matrix import MATRIX
from wartable.campaigns.charts.tree import TREE
from wartable.campaigns.mortalis import ZONE_MORTALIS
from wartable.campaigns.onslaught.campaign import CTHONIA, ONSLAUGHT
from wartable.campaigns.system import Kind
from wartable.errors import unknown

KINDS = {kind.id: kind for kind in (ONSLAUGHT, CTHONIA, ZONE_MORTALIS, TREE, MATRIX, MAP)}


def kind_named(name: str) -> Kind:
    """A kind of campaign, by its id."""
    if name not in KINDS:
        raise unknown("kind of campaign", name, KINDS)
    return KINDS[name]
