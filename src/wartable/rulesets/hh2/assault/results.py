"""The end of a combat: who won, Morale, Sweeping Advances, Pile-ins and Consolidation."""

from collections.abc import Sequence

from wartable.dice import Dice
from wartable.engine.agenda import activation
from wartable.engine.decisions import Option, Procedure, choose
from wartable.engine.events import NotApplied, Noted, Rolled
from wartable.engine.marks import Note
from wartable.engine.rolling import roll, throw
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.heresy.sides import active_player_first, foes, locked
from wartable.rulesets.hh2.assault.challenges import end_challenges
from wartable.rulesets.hh2.assault.closing_in import PILE_IN_MOVE, pile_in
from wartable.rulesets.hh2.assault.combats import is_vehicle
from wartable.rulesets.hh2.assault.foes import meet
from wartable.rulesets.hh2.assault.melee_weapons import attack_with, can_use, melee_weapons
from wartable.rulesets.hh2.assault.pursuit import combat_bonus, escape_bonus, pursuit
from wartable.rulesets.hh2.assault.terms import AssaultQuantity
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.casualties import destroy
from wartable.rulesets.hh2.morale import morale_check, stands_despite_failing
from wartable.rulesets.hh2.movement.fall_back import fall_back
from wartable.rulesets.hh2.movement.free_move import move_by_initiative
from wartable.rulesets.hh2.terms import FALLING_BACK, LOCKED, Act
from wartable.rulesets.hh2.vehicles.damage_terms import HITS_SUFFERED
from wartable.table.measure import within

RULE = "Determine Assault Results"
SWEEP = "Sweeping Advance"
USELESS = "Our Weapons are Useless"
WOUNDS_AT_FIRST = Note("Wounds at the start of the combat", Lasts.PHASE)
HITS_AT_FIRST = Note("hits suffered before the combat", Lasts.PHASE)
LOCKED_WITH = Note("began the combat in base contact with", Lasts.PHASE)


def note_the_start(battle: HeresyBattle, unit: Unit, combat: Sequence[Unit]) -> None:
    """Remember a unit's Wounds and opponents as its combat begins. Each Wound lost from now on will count."""
    battle.note(unit, WOUNDS_AT_FIRST, _wounds(battle, unit))
    battle.note(unit, HITS_AT_FIRST, HITS_SUFFERED.of(unit) or 0)
    for enemy in foes(battle, unit, combat):
        if battle.in_contact(unit, enemy):
            battle.note(unit, LOCKED_WITH.about(enemy.id))


def is_out_of_reach(battle: HeresyBattle, unit: Unit, combat: Sequence[Unit]) -> bool:
    """Whether both sides' Pile-in Moves together could not bring a unit into base contact."""
    enemies = [enemy for enemy in foes(battle, unit, combat) if not FALLING_BACK.on(enemy)]
    return not unit.models or not any(within(battle.distance(unit, enemy), 2 * PILE_IN_MOVE) for enemy in enemies)


@activation("hh2: resolve a combat", continues=True)
def resolve_combat(battle: HeresyBattle, *ids: int) -> Procedure[None]:
    """Find the winner of a combat, and play out what follows."""
    combat = [battle.units[unit] for unit in ids]
    losers, margin = _losers(battle, combat)
    broken = []
    for unit in losers:
        stands = (yield from _holds(battle, unit, combat, margin)) or (yield from stands_despite_failing(battle, unit))
        if not stands:
            broken.append(unit)
    if locked(broken):
        yield from _sweep(battle, [unit for unit in combat if not is_vehicle(battle, unit)], locked(broken))
    for unit in broken:
        if unit.models:
            yield from fall_back(battle, unit, combat)
    yield from _close_up_or_consolidate(battle, [unit for unit in locked(combat) if unit not in broken])
    end_challenges(battle)


def _wounds(battle: HeresyBattle, unit: Unit) -> int:
    return sum(model.wounds for model in battle.models_of(unit))


def _harm_suffered(battle: HeresyBattle, unit: Unit) -> int:
    """Against a Vehicle, a Glancing Hit counts as one Wound and a Penetrating Hit as two."""
    if is_vehicle(battle, unit):
        return (HITS_SUFFERED.of(unit) or 0) - (HITS_AT_FIRST.of(unit) or 0)
    return (WOUNDS_AT_FIRST.of(unit) or 0) - _wounds(battle, unit)


def _losers(battle: HeresyBattle, combat: list[Unit]) -> tuple[list[Unit], int]:
    """The units that must take a Morale check, and by how many Wounds they lost. A Vehicle takes none."""
    first = [unit for unit in combat if not battle.are_enemies(combat[0].player, unit.player)]
    sides = first, [unit for unit in combat if unit not in first]
    scores = [
        sum(_harm_suffered(battle, unit) for unit in other) + combat_bonus(battle, own)
        for own, other in (sides, sides[::-1])
    ]
    left = [[unit for unit in side if unit.models] for side in sides]
    if not all(left):
        for side in filter(None, left):
            battle.tell(Noted("wins the combat: no enemy is left", player=side[0].player, rule=RULE))
        return [], 0
    if scores[0] == scores[1]:
        zeal = [any(battle.allows(unit, Act.WIN_DRAWS) for unit in side) for side in left]
        scores = [score + (own and not all(zeal)) for score, own in zip(scores, zeal, strict=True)]
    if scores[0] == scores[1]:
        battle.tell(Noted(f"draws the combat, {scores[0]} to {scores[1]}", player=first[0].player, rule=RULE))
        return [], 0
    winners, losers = left if scores[0] > scores[1] else left[::-1]
    battle.tell(Noted(f"wins the combat, {max(scores)} to {min(scores)}", player=winners[0].player, rule=RULE))
    return [unit for unit in losers if not is_vehicle(battle, unit)], max(scores) - min(scores)


def _holds(battle: HeresyBattle, unit: Unit, combat: list[Unit], margin: int) -> Procedure[bool]:
    if not battle.forbids(unit, Act.FAIL_MORALE_BY_CHOICE) and not _can_hurt(battle, unit, foes(battle, unit, combat)):
        choices = [(Option("Take the Morale check"), False), (Option("Fail it, and Fall Back"), True)]
        if (yield from choose(choices, player=unit.player, rule=USELESS, prompt=f"{USELESS}!", unit=unit.id)):
            battle.tell(Noted("chooses to fail its Morale check", unit.id, rule=USELESS))
            return False
    return (yield from morale_check(battle, unit, why=f"lost the combat by {margin}", lost_by=margin))


def _can_hurt(battle: HeresyBattle, unit: Unit, enemies: list[Unit]) -> bool:
    return any(
        attack_with(battle, model, weapon, foe, 1).to_wound.chance
        for foe in (meet(battle, enemy.models) for enemy in enemies)
        for model in battle.kinds(unit)
        for weapon in melee_weapons(battle, model)
        if can_use(battle, model, weapon, foe.model)
    )


def _sweep(battle: HeresyBattle, combat: list[Unit], broken: list[Unit]) -> Procedure[None]:
    """In a multiple combat the winners add no Initiative, and a tie catches the fleeing unit."""
    is_multiple = len(combat) > 2
    chases = []
    for unit in locked(foes(battle, broken[0], combat)):
        if (yield from _gives_chase(battle, unit, [each for each in foes(battle, unit, combat) if each not in broken])):
            chases.append(((yield from _roll_to_sweep(battle, unit, adds_initiative=not is_multiple)), unit))
    if not chases:
        return
    best, fastest = max(chases, key=lambda chase: chase[0])
    for unit in broken:
        helpless = battle.forbids(unit, Act.ESCAPE_A_SWEEP)
        dice = Dice(1, plus=escape_bonus(battle, unit))
        escape = 0 if helpless else (yield from roll(battle, unit, dice, "escape", rule=SWEEP))
        if best > escape or (is_multiple and best == escape):
            battle.tell(Noted("is caught and cut down", unit.id, rule=helpless or SWEEP))
            destroy(battle, unit, rule=SWEEP, by=fastest)
        else:
            battle.tell(Noted("gets away", unit.id, rule=SWEEP))


def _roll_to_sweep(battle: HeresyBattle, unit: Unit, *, adds_initiative: bool) -> Procedure[int]:
    """Of several dice, the highest counts."""
    quantities = AssaultQuantity.SWEEP_DICE, AssaultQuantity.SWEEP
    rules = (
        each.rule for model in battle.kinds(unit) for asked in quantities for each in battle.in_force(model, asked)
    )
    because, (dice, bonus) = tuple(dict.fromkeys(rules)), pursuit(battle, unit, adds_initiative=adds_initiative)
    faces = tuple((yield from throw(battle, unit.player, "sweep", dice)))
    total = max(faces) + bonus
    battle.tell(Rolled("sweep", unit.player, faces, unit.id, modifier=bonus, total=total, because=because, rule=SWEEP))
    return total


def _gives_chase(battle: HeresyBattle, unit: Unit, holding: list[Unit]) -> Procedure[bool]:
    if any(LOCKED_WITH.about(enemy.id).on(unit) or battle.in_contact(unit, enemy) for enemy in holding):
        battle.tell(NotApplied("it is still locked with a unit that holds", unit.id, rule=SWEEP))
        return False
    if bar := battle.forbids(unit, Act.SWEEP):
        battle.tell(NotApplied(f"{bar} forbids it", unit.id, rule=SWEEP))
        return False
    choices = [(Option("Cut them down"), True), (Option("Let them go"), False)]
    prompt = f"Make a {SWEEP}?"
    return (yield from choose(choices, player=unit.player, rule=SWEEP, prompt=prompt, unit=unit.id, routine=True))


def _close_up_or_consolidate(battle: HeresyBattle, combat: list[Unit]) -> Procedure[None]:
    for unit in active_player_first(battle, combat):
        if not is_out_of_reach(battle, unit, combat):
            yield from pile_in(battle, unit, foes(battle, unit, combat), list(unit.models))
    free = [
        unit
        for unit in active_player_first(battle, combat)
        if not any(battle.in_contact(unit, enemy) for enemy in foes(battle, unit, combat))
    ]
    for unit in free:
        battle.lift(unit, LOCKED, rule=LOCKED.name)
    for unit in free:
        yield from move_by_initiative(battle, unit, "Consolidation")
