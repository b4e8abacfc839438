"""Rolling for a battle's mission."""

from collections.abc import Iterable
from typing import Any

from wartable.campaigns.answers import Chosen
from wartable.campaigns.course import Course
from wartable.campaigns.questions import Choice, Option
from wartable.engine.missions.mission import Mission
from wartable.engine.ruleset import Ruleset


def mission_options(missions: Iterable[Mission[Any]]) -> tuple[Option, ...]:
    """Some missions, to choose from."""
    return tuple(Option(each.id, each.name, each.brief()) for each in missions)


def rolled_mission(
    course: Course, key: str, prompt: str, by: tuple[int, ...], ruleset: Ruleset, family: str = "", also: str = ""
) -> str:
    """The mission that a D6 gives in a family's table, unless the players agree on one of it or of another family."""

    def roll() -> Chosen:
        (face,) = course.roll(f"{key}/roll", f"{prompt}: roll for it, or agree on one", by)
        return Chosen((ruleset.campaigning.mission_tables[family][face - 1],))

    offered = mission_options(each for each in ruleset.missions.values() if each.family in (family, also or family))
    return course.ask(Choice(key=key, prompt=prompt, by=by, options=offered), assumed=roll).ids[0]
