"""The kinds of campaign."""

from wartable.campaigns.onslaught.campaign import CTHONIA, ONSLAUGHT
from wartable.campaigns.system import Kind
from wartable.errors import unknown

KINDS = {kind.id: kind for kind in (ONSLAUGHT, CTHONIA)}


def kind_named(name: str) -> Kind:
    """A kind of campaign, by its id."""
    if name not in KINDS:
        raise unknown("kind of campaign", name, KINDS)
    return KINDS[name]
