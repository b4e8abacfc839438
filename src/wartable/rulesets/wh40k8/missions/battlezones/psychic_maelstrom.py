"""Psychic Maelstrom: stronger powers, and the Terrors of the Warp."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

from wartable.armies.army import Army
from wartable.dice import D3, D6
from wartable.effects.attack import FACES
from wartable.engine.decisions import Procedure
from wartable.engine.events import Noted
from wartable.engine.marks import Status
from wartable.engine.setup import Setup
from wartable.engine.state import Lasts
from wartable.rulesets.wh40k8 import rolls
from wartable.rulesets.wh40k8.attacks.forecasts import mortal_harm
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.missions.battlezones.chaos_spawn import raise_a_spawn, spawn_for
from wartable.rulesets.wh40k8.missions.narrative.stratagems import points_left
from wartable.rulesets.wh40k8.precedence import choose_a_player
from wartable.rulesets.wh40k8.profiles import Stat
from wartable.rulesets.wh40k8.psychic.perils import Perils, overload, wound_the_psyker
from wartable.rulesets.wh40k8.psychic.phase import attempt_a_power
from wartable.rulesets.wh40k8.psychic.psykers import TWO_DICE, Psyker
from wartable.rulesets.wh40k8.terms import Phase

TERRORS, FATE, OVERLOAD = "Terrors of the Warp", "A Fate Worse Than Death", "Overload"
DOOR, TIMESLIP, POSSESSION, TRANSFORMATION = "A Door Closes", "Timeslip", "Possession", "Transformation"
_SWELLING = {
    "The Warp Overflows": "Psychic modifier (+2); Deny modifier (+2), if [PSYKER]",
    "Psychic Amplification": "Amplified powers",
}
_FATAL_WOUNDS = 6
_A_POWER = 0.15
"""What a power is guessed to be worth for the rest of a battle, as a share of its psyker."""


def the_warp_swells(battle: Battle40k) -> None:
    """A step: The Warp Overflows, and Psychic Amplification."""
    for name, ability in _SWELLING.items():
        battle.give(battle.state, Status(f"{name} = {ability}", Lasts.BATTLE, shown=True, label=name), rule=name)


@dataclass(frozen=True)
class MortalPeril(Perils):
    """Any double brings a roll on a table, once the power has been resolved."""

    name = TERRORS
    doubles = tuple(FACES)
    follow_the_power = True

    def issued(self, setup: Setup, player: int) -> Army | None:
        """The Chaos Spawn."""
        return spawn_for(setup, player)

    def expected_loss(self, psyker: Psyker) -> float:
        """The mean of the table."""
        return sum(terror.loss(psyker) for terror in _TABLE) / len(_TABLE)

    def suffer(self, psyker: Psyker, power: str) -> Procedure[bool]:
        """Roll on the table."""
        battle, unit = psyker.battle, psyker.unit
        battle.tell(Noted(f"suffers {TERRORS}", unit.id, rule=TERRORS))
        face = yield from rolls.roll(
            battle, unit, D6, "terrors", rule=TERRORS, worth=lambda face: -_TABLE[face - 1].loss(psyker)
        )
        terror = _TABLE[face - 1]
        battle.tell(Noted(terror.gist.format(power=power), unit.id, rule=terror.name))
        yield from terror.befall(psyker, power) or ()
        return psyker.stands


def _opponent(psyker: Psyker, prompt: str) -> Procedure[int]:
    battle, player = psyker.battle, psyker.unit.player
    return choose_a_player(battle, player, battle.opponents(player), rule=TERRORS, prompt=prompt)


def _a_worse_fate(psyker: Psyker, _power: str) -> Procedure[None]:
    spot = psyker.battle.field.position(psyker.models[0]).point
    yield from wound_the_psyker(psyker, _FATAL_WOUNDS, FATE)
    if not psyker.stands:
        player = yield from _opponent(psyker, "Who may place the Chaos Spawn?")
        yield from raise_a_spawn(psyker.battle, player, spot, FATE)


def _slip_in_time(psyker: Psyker, _power: str) -> Procedure[None]:
    psyker.spend(-1)
    if not (yield from attempt_a_power(replace(psyker, may_repeat=True))):
        psyker.spend()


def _leadership(psyker: Psyker) -> int:
    return max(psyker.battle.stat(model, Stat.LD) for model in psyker.models)


def _loss_if_possessed(psyker: Psyker, total: int) -> float:
    """What one side loses the other gains."""
    return 2 * points_left(psyker.battle, psyker.unit) * (total > _leadership(psyker))


def _possess(psyker: Psyker, _power: str) -> Procedure[None]:
    battle, unit, leadership = psyker.battle, psyker.unit, _leadership(psyker)
    total = yield from rolls.roll(
        battle, unit, TWO_DICE, "possession", rule=POSSESSION, worth=lambda total: -_loss_if_possessed(psyker, total)
    )
    if total <= leadership:
        battle.tell(Noted(f"keeps its own mind, with Leadership {leadership}", unit.id, rule=POSSESSION))
        return
    player = yield from _opponent(psyker, f"Who takes control of {battle.name(unit)}?")
    for each in (unit, *(rider for model in unit.models for rider in battle.passengers(model))):
        battle.hand_over(each, player, "is possessed, and changes sides", rule=POSSESSION)


def _transform(psyker: Psyker, _power: str) -> None:
    written = f"{TRANSFORMATION} = Characteristic (=10 S); Invulnerable save (2+)"
    until = psyker.unit.player, str(Phase.PSYCHIC)
    for model in psyker.models:
        status = Status(written, Lasts.BATTLE, shown=True, label=TRANSFORMATION, until=until, quiet=True)
        psyker.battle.give(psyker.battle.models[model], status, rule=TRANSFORMATION)


class _Terror(NamedTuple):
    name: str
    gist: str
    befall: Callable[[Psyker, str], Procedure[object] | None]
    loss: Callable[[Psyker], float] = lambda _: 0.0
    """What it is expected to cost, in points' worth."""


_TABLE = (
    _Terror(
        FATE,
        f"is twisted by the warp, for {_FATAL_WOUNDS} mortal wounds",
        _a_worse_fate,
        lambda it: mortal_harm(it.battle, it.unit, _FATAL_WOUNDS),
    ),
    _Terror(
        OVERLOAD,
        "is overloaded, for D3 mortal wounds",
        lambda it, _: overload(it, OVERLOAD, "whose death"),
        lambda it: mortal_harm(it.battle, it.unit, D3.mean),
    ),
    _Terror(DOOR, "forgets {power}", Psyker.forget, lambda it: _A_POWER * points_left(it.battle, it.unit)),
    _Terror(TIMESLIP, "may attempt another power at once, even one that it has tried", _slip_in_time),
    _Terror(
        POSSESSION,
        "struggles for its own mind",
        _possess,
        lambda it: sum(chance * _loss_if_possessed(it, total) for total, chance in TWO_DICE.chances()),
    ),
    _Terror(TRANSFORMATION, "has Strength 10 and a 2+ invulnerable save until its next Psychic phase", _transform),
)
