"""Rolling for hits that are judged by a total, and for hits on shields."""

from collections import Counter

from wartable.effects.attack import Check, Impact, Wound
from wartable.effects.totals import Throw, TotalCheck
from wartable.engine.decisions import Option, Procedure, choose
from wartable.engine.events import Noted, Rolled
from wartable.engine.rolling import roll_check, throw
from wartable.engine.state import Unit
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.vehicles.damage_terms import GLANCING, PENETRATING, SHIELDS_LOST, DamageQuantity

BONUS = "penetration bonus"
"""The purpose of the D3 that a high die adds."""


def roll_for_hits(battle: HeresyBattle, attacker: Unit, check: Check[Wound], count: int) -> Procedure[Counter[Wound]]:
    """The wounds, Glancing Hits or Penetrating Hits that come of so many hits."""
    if isinstance(check, TotalCheck) and (check.throw != Throw() or check.gamble):
        outcomes = []
        for _ in range(count):
            outcomes.append((yield from _roll_total(battle, attacker, check)))
    else:
        outcomes = [die.outcome for die in (yield from roll_check(battle, attacker, check, range(count)))]
    return Counter(filter(None, outcomes))


def announce(battle: HeresyBattle, attacker: Unit, pools: Counter[Wound]) -> None:
    """Say how many Glancing and Penetrating Hits there are, if there are any."""
    counts = {kind: sum(pools[hit] for hit in pools if kind in hit.traits) for kind in (GLANCING, PENETRATING)}
    if scored := [f"{count} {kind[:-1] if count == 1 else kind}" for kind, count in counts.items() if count]:
        battle.tell(Noted(f"scores {' and '.join(scored)}", attacker.id, rule="Armour Penetration"))


def shields_left(battle: HeresyBattle, model: int) -> int:
    """How many of a model's shields still stand."""
    return battle.value(model, DamageQuantity.SHIELDS, 0) - (SHIELDS_LOST.of(battle.models[model]) or 0)


def batter_shields(battle: HeresyBattle, attacker: Unit, impact: Impact, hits: int) -> Procedure[int]:
    """Hits strike a model's shields one at a time while any stands. Returns how many are left for the model."""
    model = impact.target
    while impact.shield and hits and shields_left(battle, model) > 0:
        hits -= 1
        if impact.overloads or (yield from roll_for_hits(battle, attacker, impact.shield, 1)):
            battle.tally(battle.models[model], SHIELDS_LOST)
            rule = battle.in_force(model, DamageQuantity.SHIELDS)[0].rule
            text = f"loses a shield, and has {shields_left(battle, model)} left"
            battle.tell(Noted(text, battle.unit_of(model).id, rule=rule))
    return hits


def _roll_total(battle: HeresyBattle, attacker: Unit, check: TotalCheck[Wound]) -> Procedure[Wound | None]:
    total = yield from _throw(battle, attacker, check)
    if check.second_try and total in check.second_try.faces:
        total = yield from _throw(battle, attacker, check, again=check.second_try.rule)
    elif check.gamble and total + check.modifier == check.need and (yield from _gambles(attacker, check.gamble)):
        total = yield from _throw(battle, attacker, check, again=check.gamble)
    return check.outcomes[total - 1]


def _gambles(attacker: Unit, rule: str) -> Procedure[bool]:
    choices = [(Option("Keep the Glancing Hit"), False), (Option("Re-roll it for a Penetrating Hit"), True)]
    prompt = "Keep a Glancing Hit, or re-roll it?"
    return choose(choices, player=attacker.player, rule=rule, prompt=prompt, unit=attacker.id, routine=True)


def _throw(battle: HeresyBattle, attacker: Unit, check: TotalCheck[Wound], *, again: str = "") -> Procedure[int]:
    """One natural total. The event shows the dice that count, and says what became of the others."""
    player, dice = attacker.player, check.throw
    faces = yield from throw(battle, player, check.roll, dice.kept + dice.discarded)
    kept = dice.keep(faces)
    earned = dice.bonus(kept)
    bonus = earned.total((yield from throw(battle, player, BONUS, earned.thrown)))
    because = [
        *check.rules,
        *(f"a {face} discarded" for face in sorted(faces)[: dice.discarded]),
        *([f"{earned} adds {bonus}"] if bonus else []),
        *([f"re-roll: {again}"] if again else []),
    ]
    modifier = check.modifier + bonus
    battle.tell(
        Rolled(
            str(check.roll),
            player,
            tuple(kept),
            attacker.id,
            need=check.need,
            modifier=modifier,
            total=sum(kept) + modifier,
            because=tuple(because),
            rule=check.name,
        )
    )
    return sum(kept) + bonus
