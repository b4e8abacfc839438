"""The armies and the set-up with which a fixture is fought in wartable."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from wartable.armies.army import Army
from wartable.bots.registry import DEFAULT_BOT
from wartable.campaigns.charter import Charter
from wartable.campaigns.fixtures import Fixture
from wartable.campaigns.kinds import kind_named
from wartable.dice import derive_seed
from wartable.engine.setup import Setup
from wartable.errors import BadInputError
from wartable.rulesets.armies import starter_armies
from wartable.rulesets.registry import mission_named, ruleset_named, set_up
from wartable.rulesets.rivals import usual_starters
from wartable.table.terrain import Table


class Muster(NamedTuple):
    """A battle that is ready to begin."""

    setup: Setup
    warnings: tuple[str, ...]
    """What is amiss with its armies, which fight all the same."""


def muster(
    charter: Charter, fixture: Fixture, armies: Mapping[int, Army] | None = None, table: Table | None = None
) -> Muster:
    """A fixture's battle, with a bot in every seat. `armies` are those of any commanders who bring another list."""
    fielded, warnings = [], []
    ruleset, mission = ruleset_named(kind_named(charter.kind).ruleset), mission_named(fixture.mission)
    for seat, commander in enumerate(fixture.seats):
        name, brought = charter.name_of(commander), (armies or {}).get(commander)
        brought = brought or usual_army(charter, fixture, commander)
        if brought.ruleset != ruleset.id:
            raise BadInputError(f"{name}'s army is for {brought.ruleset}, and the campaign for {ruleset.id}.")
        rules = [rule for rule in fixture.rules if rule.seat in (seat, None)]
        army = ruleset.campaigning.fit(brought, rules)
        if not army.units:
            raise BadInputError(f"Nobody in {name}'s army can fight this battle. Bring another list.")
        problems = ruleset.campaigning.problems(army, rules, charter.points, mission.army_terms)
        amiss = *_left_out(brought, army), *problems, *_wrong_allegiance(charter, commander, army)
        warnings += [f"{name}'s army: {each}" for each in amiss]
        fielded.append(army)
    setup = set_up(
        fielded,
        seed=derive_seed(charter.seed, "battle", fixture.key),  # a hash, so a record gives away no dice to come
        mission=fixture.mission,
        table=table,
        played_by=[charter.commanders[each].bot or DEFAULT_BOT for each in fixture.seats],
        teams=[each in fixture.teams[1] for each in fixture.seats] if len(fielded) > 2 else (),
        battlezone=fixture.battlezone,
        campaign_rules=fixture.rules,
    )
    return Muster(setup, (*warnings, *filter(None, [mission.misfit(setup.armies)])))


def usual_army(charter: Charter, fixture: Fixture, commander: int) -> Army:
    """A commander's own list, or else the starter of their side's faction that best suits the battle."""
    if army := charter.commanders[commander].army:
        return army
    kind, own = kind_named(charter.kind), mission_named(fixture.mission).starters
    starters, usual = starter_armies(kind.ruleset), usual_starters(kind.ruleset)
    of_side = kind.starters[charter.commanders[commander].side % len(kind.starters)]
    of_seat = own[commander not in fixture.teams[fixture.attacker]] if own else of_side
    faction = of_side.rpartition("-")[0]
    if own and of_seat not in usual and not any(key.startswith(faction) for key in own):
        return starters[of_seat]
    points = charter.points or starters[of_seat].points
    kin = (starters[key] for key in (*own, of_side, *usual) if key.startswith(faction))
    return min(kin, key=lambda army: (army.chart != starters[of_seat].chart, abs(army.points - points)))


def _left_out(brought: Army, army: Army) -> Iterator[str]:
    for name in Counter(unit.name for unit in brought.units) - Counter(unit.name for unit in army.units):
        yield f"{name} is left out, being unable to fight this battle."


def _wrong_allegiance(charter: Charter, commander: int, army: Army) -> Iterator[str]:
    sworn_to, side = f"{army.allegiance}s", charter.sides[charter.commanders[commander].side]
    if sworn_to in kind_named(charter.kind).sides and sworn_to != side:
        yield f"Its Allegiance is {army.allegiance}, but it fights for the {side}."
