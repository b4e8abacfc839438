"""What the players of a battle are told before it: enough to fight it at a real table."""

from msgspec import Struct
from msgspec.structs import replace

from wartable.campaigns.charter import Charter
from wartable.campaigns.fixtures import Fixture
from wartable.engine.missions.battlezones import laid_over
from wartable.engine.missions.synopsis import Section
from wartable.rulesets.registry import mission_named, ruleset_of_mission


class Effect(Struct, frozen=True):
    """A campaign rule in force."""

    whose: str
    name: str
    effect: str
    character: str = ""
    """Whom it is on, if not the whole army."""


class Briefing(Struct, frozen=True):
    """A mission, and all that the campaign changes in it. Anyone may read it."""

    title: str
    mission: str
    objectives: str
    notes: tuple[str, ...]
    effects: tuple[Effect, ...]
    synopsis: tuple[Section, ...] = ()
    """The mission's own rules. Only `full_briefing` gives them."""


def briefing(fixture: Fixture, charter: Charter) -> Briefing:
    """One battle's."""
    mission, campaigning = mission_named(fixture.mission), ruleset_of_mission(fixture.mission).campaigning
    effects = tuple(
        Effect(
            "Both sides" if rule.seat is None else charter.name_of(fixture.seats[rule.seat]),
            *campaigning.wording(rule),
            rule.model,
        )
        for rule in fixture.rules
    )
    if fixture.battlezone:
        zone = ruleset_of_mission(fixture.mission).battlezones[fixture.battlezone]
        effects += (Effect("Both sides", f"Battlezone: {zone.name}", zone.briefing),)
    limit = (f"The points limit is {charter.points:,}.",) if charter.points else ()
    return Briefing(fixture.prompt, mission.name, mission.brief(), (*limit, *fixture.notes), effects)


def full_briefing(fixture: Fixture, charter: Charter) -> Briefing:
    """With the mission's own rules, and its battlezone's if they have a wording, to take to the table."""
    mission, ruleset = mission_named(fixture.mission), ruleset_of_mission(fixture.mission)
    played, words = laid_over(mission, fixture.battlezone, ruleset.battlezones), ruleset.campaigning.synopsis
    return replace(briefing(fixture, charter), synopsis=words(played, fixture.rules) or words(mission, fixture.rules))
