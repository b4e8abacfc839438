"""The terms on which armies are chosen for The Pyre of Ambition."""

from collections.abc import Iterator

from wartable.rulesets.hh2.lists.legality.engagement import Engagement
from wartable.rulesets.hh2.lists.legality.reading import Units, in_words
from wartable.rulesets.hh2.lists.roles import Role, role_named

DEFENDERS_SHARE = 1.25


def _without_the_mightiest(units: Units, _limit: float) -> Iterator[str]:
    if barred := [unit.name for unit in units if role_named(unit.role) in (Role.LORDS_OF_WAR, Role.PRIMARCH)]:
        yield f"The Pyre of Ambition allows no Lord of War or Primarch, and the army has {in_words(barred)}."


PYRE_ENGAGEMENT = Engagement(limits=(_without_the_mightiest,), defenders_share=DEFENDERS_SHARE)
