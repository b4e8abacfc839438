"""Models joining and leaving units in their Move sub-phase."""

from wartable.engine.attachments import attached_to
from wartable.engine.decisions import Intent, Option, Procedure, choose
from wartable.engine.marks import Note
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.movement.company import RULE, detach, enlist, is_independent, may_join
from wartable.rulesets.hh3.movement.speed import speed
from wartable.rulesets.hh3.terms import Act
from wartable.rulesets.hh3.transports.terms import ALIGHTED

LEAVING = Note("is leaving", Lasts.PHASE)


def leavers(battle: Battle3e, host: Unit) -> list[Unit]:
    """The units that have joined another, and could leave it."""
    free = {battle.own_unit(model).id for model in host.models if battle.allows(model, Act.JOIN)}
    return [unit for unit in attached_to(battle, host) if unit.id in free and _is_free(battle, host)]


def part_company(battle: Battle3e, leaver: Unit, host: Unit) -> None:
    """A unit leaves another. It is part of it again unless it ends the sub-phase out of coherency with it."""
    detach(battle, leaver, host)
    battle.note(leaver, LEAVING, host.id)


def join_units(battle: Battle3e) -> Procedure[None]:
    """Each of the active player's independent models may join a unit that it is in coherency with."""
    for unit in battle.units_of(battle.state.active):
        if not is_independent(battle, unit) or not _is_free(battle, unit):
            continue
        others = sorted(battle.units_of(unit.player), key=lambda other: -len(other.models))
        hosts = [it for it in others if may_join(battle, unit, it) and _is_beside(battle, unit, it)]
        hosts = [host for host in hosts if _is_free(battle, host)]
        choices: list[tuple[Option, Unit | None]] = [
            (Option(f"Join {battle.name(host)}", Intent.JOIN, unit.id, host.id), host) for host in hosts
        ]
        if all(LEAVING.of(unit) != host.id for host in hosts):
            choices.append((Option("Stay alone", Intent.PASS, unit.id), None))
        prompt = f"Does {battle.name(unit)} join a unit?"
        if host := (
            yield from choose(choices, player=unit.player, rule=RULE, prompt=prompt, unit=unit.id, routine=True)
        ):
            enlist(battle, unit, host)


def _is_free(battle: Battle3e, unit: Unit) -> bool:
    """Whether models may join or leave a unit: it can move, and has not just left a Transport."""
    return bool(speed(battle, unit)) and not ALIGHTED.on(unit)


def _is_beside(battle: Battle3e, unit: Unit, host: Unit) -> bool:
    links = battle.coherency(unit).links(battle.field, [*unit.models, *host.models])
    return bool(links[: len(unit.models), len(unit.models) :].any())
