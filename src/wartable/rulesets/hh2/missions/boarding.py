"""Units that start the battle aboard a transport."""

from wartable.engine.agenda import activation
from wartable.engine.decisions import Intent, Option, Procedure, choose
from wartable.engine.events import NotApplied
from wartable.engine.state import Unit
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.buildings.garrison import is_building
from wartable.rulesets.hh2.missions.company import is_independent, leader_of
from wartable.rulesets.hh2.missions.forming import worth_in_a_fight
from wartable.rulesets.hh2.missions.presence import mustered
from wartable.rulesets.hh2.profiles import WeaponType
from wartable.rulesets.hh2.vehicles.transports import board, may_carry, why_not_carried

RULE = "Embarking"
DEDICATED = "Dedicated Transport"


def load_transports(battle: HeresyBattle) -> None:
    """Each player says who starts aboard each of their transports."""
    battle.schedule(*(load_army(player) for player in battle.state.order))


@activation("hh2: load an army's transports")
def load_army(battle: HeresyBattle, player: int) -> Procedure[None]:
    """Dedicated Transports come first, so that no other takes their units."""
    for transport in sorted(mustered(battle, player), key=lambda unit: battle.parent(unit) is None):
        for model in transport.models:
            if battle.profiles[model].capacity:
                yield from _load(battle, transport, model)


def owner_of(battle: HeresyBattle, transport: Unit) -> Unit | None:
    """The unit that a Dedicated Transport was bought for, or the Retinue that this unit now leads."""
    parent = battle.parent(transport)
    retinues = (unit for unit in battle.units if parent and unit.models and leader_of(battle, unit) is parent)
    return next(retinues, parent)


def _load(battle: HeresyBattle, transport: Unit, model: int) -> Procedure[None]:
    owner = owner_of(battle, transport)
    if owner and owner.models and (why := why_not_carried(battle, model, owner)):
        battle.tell(NotApplied(f"it starts empty, since {why}", transport.id, rule=DEDICATED))
    units = [
        unit
        for unit in mustered(battle, transport.player)
        if (owner is None or owner is unit) and may_carry(battle, model, unit)
    ]

    def is_keen(unit: Unit) -> bool:
        """A lone character is not worth a transport. Heavy weapons want no Vehicle."""
        return not is_independent(battle, unit) and (is_building(battle, model) or not _is_heavily_armed(battle, unit))

    sign = -1 if is_building(battle, model) else 1  # a Building is for those who are least use in a fight
    units.sort(key=lambda unit: (is_keen(unit), sign * worth_in_a_fight(battle, unit)), reverse=True)
    choices: list[tuple[Option, Unit | None]] = [
        (Option(f"Embark {battle.name(unit)}", Intent.EMBARK, unit.id, transport.id, model), unit) for unit in units
    ]
    keen = sum(map(is_keen, units))
    choices.insert(keen, (Option("Start empty", Intent.PASS, transport.id), None))
    prompt = f"Who starts aboard {battle.name(transport)}?"
    if unit := (yield from choose(choices, player=transport.player, rule=RULE, prompt=prompt, unit=transport.id)):
        board(battle, unit, model, rule=RULE)


def _is_heavily_armed(battle: HeresyBattle, unit: Unit) -> bool:
    """Whether most of a unit has heavy weapons, and wants to stand and fire."""
    heavy = sum(
        any(mode.type is WeaponType.HEAVY for weapon in battle.profiles[model].weapons for mode in weapon.modes)
        for model in unit.models
    )
    return 2 * heavy > len(unit.models)
