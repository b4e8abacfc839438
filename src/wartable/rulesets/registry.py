"""The playable rulesets, and setting up a battle under whichever one its armies are for."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from wartable.armies.army import Army
from wartable.dice import derive_seed
from wartable.engine.game import Game
from wartable.engine.missions.battlezones import laid_over
from wartable.engine.missions.mission import Mission
from wartable.engine.record import Record
from wartable.engine.ruleset import Ruleset, mission_of
from wartable.engine.setup import CampaignRule, OwnMission, Setup
from wartable.engine.teams import as_mustered, in_teams
from wartable.errors import BadInputError, unknown
from wartable.rulesets.hh2.ruleset import HorusHeresy2
from wartable.rulesets.hh3.ruleset import HorusHeresy3
from wartable.rulesets.wh40k8.ruleset import Warhammer40k8
from wartable.table.terrain import Table, check_size

RULESETS: dict[str, Ruleset] = {ruleset.id: ruleset for ruleset in (HorusHeresy2(), HorusHeresy3(), Warhammer40k8())}


def ruleset_named(name: str) -> Ruleset:
    """A ruleset, by its id."""
    if name not in RULESETS:
        raise unknown("ruleset", name, RULESETS)
    return RULESETS[name]


def ruleset_of_mission(mission: str | OwnMission) -> Ruleset:
    """The ruleset that has a mission. No two share a mission's id."""
    if isinstance(mission, OwnMission):
        return ruleset_named(mission.ruleset)
    owners = {each: ruleset for ruleset in RULESETS.values() for each in ruleset.missions}
    if mission not in owners:
        raise unknown("mission", mission, owners)
    return owners[mission]


def mission_named(mission: str | OwnMission) -> Mission[Any]:
    """A mission of any ruleset by its id, or a player's own."""
    return mission_of(ruleset_of_mission(mission), mission)


def set_up(
    armies: Sequence[Army],
    *,
    seed: int,
    mission: str | OwnMission | None = None,
    table: Table | None = None,
    played_by: Sequence[str] = (),
    ceiling: bool | None = None,
    teams: Sequence[object] = (),
    battlezone: str | None = None,
    campaign_rules: Sequence[CampaignRule] = (),
) -> Setup:
    """A battle's set-up. The seed rolls for the mission and lays out the terrain, where they are not given.

    `ceiling` gives a Zone Mortalis a Ceiling or takes it away, whatever its table says. `teams` names each army's
    team, for a team game. `battlezone` is the id of one to lay over the mission. `campaign_rules` are those that a
    campaign brings to the battle.
    """
    if len({army.ruleset for army in armies}) != 1:
        found = " and ".join(f"'{army.name}' is for {army.ruleset}" for army in armies) or "there is no army"
        raise BadInputError(f"A battle needs armies of one ruleset, but {found}.")
    ruleset = ruleset_named(armies[0].ruleset)
    armies, commands = in_teams(armies, teams, ruleset.as_an_ally) if teams else (armies, ())
    mission = ruleset.roll_for_mission(seed, armies) if mission is None else mission
    chosen = mission_of(ruleset, mission)
    if teams and not chosen.team_games:
        raise BadInputError(f"{chosen.name} cannot be played by teams.")
    chosen.check_number(len(armies))
    venue = chosen.venue
    table = table or venue.lay_out(derive_seed(seed, "table"), venue.sizes[0], ruleset.terrain)
    check_size(table.width, table.depth)
    table = table if ceiling is None else replace(table, ceiling=ceiling)
    if objection := venue.objection(table):
        raise BadInputError(f"{chosen.name} {objection}")
    table = venue.as_played(table)
    played = laid_over(chosen, battlezone, ruleset.battlezones)
    house_rules = tuple((each.file, each.current()) for each in played.house_rules)
    setup = Setup(
        ruleset.id,
        chosen.id,
        seed,
        tuple(armies),
        table,
        played_by=tuple(played_by),
        commands=commands,
        house_rules=house_rules,
        battlezone=battlezone,
        own_mission=mission if isinstance(mission, OwnMission) else None,
    )
    if commands:
        setup = replace(setup, commands=as_mustered(commands, ruleset.open(setup).unit_cards))
    return _with_campaign_rules(setup, ruleset, campaign_rules) if campaign_rules else setup


def _with_campaign_rules(setup: Setup, ruleset: Ruleset, rules: Sequence[CampaignRule]) -> Setup:
    seats = len(setup.seats)
    for index, rule in enumerate(rules):
        ruleset.campaigning.check(rule)
        name = ruleset.campaigning.wording(rule).name
        if rule.seat is not None and rule.seat not in range(seats):
            raise BadInputError(f"{name} is given to seat {rule.seat}, but the seats are 0 to {seats - 1}.")
        if rule.value < 1:
            raise BadInputError(f"{name} needs a value of 1 or more, not {rule.value}.")
        if rule in rules[:index]:
            raise BadInputError(f"{name} is given twice.")
    setup = replace(setup, campaign_rules=tuple(rules))
    ruleset.open(setup)  # it refuses an army that the rules bar
    return setup


def new_game(setup: Setup) -> Game:
    """A battle, played up to its first Decision."""
    return Game(ruleset_named(setup.ruleset).open(setup))


def resume_game(record: Record) -> Game:
    """A battle, at the Decision where its record stops."""
    return Game.resume(record, ruleset_named(record.setup.ruleset))
