"""An attack in the hands of some models, as one Fire Group or Strike Group, and what its misfires cost them."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from typing import TypeAlias

from msgspec import structs

from wartable.effects.attack import Attack
from wartable.engine.effects_battle import Facts
from wartable.engine.state import Unit
from wartable.odds.answer import Losses
from wartable.odds.backfires import backfires, together
from wartable.odds.loadouts import Use, volleys_of
from wartable.odds.volley import ONE_HIT, WIDE, Beneath, Landing
from wartable.rulesets.hh3.attacks.hazards import misfire_aim, misfire_of
from wartable.rulesets.hh3.attacks.shaping import Attack3e
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.odds.quarry import Quarry
from wartable.rulesets.hh3.profiles import Stat, WeaponProfile

Armed: TypeAlias = dict[Attack, tuple[WeaponProfile, Facts]]
"""The weapon and the circumstances behind each attack."""
_UNHURT = Losses(slain=(1.0, 0.0), wounds_lost=(1.0,), destroyed=0.0)


@dataclass(frozen=True)
class Always:
    """An attack that stays the same whatever its target has lost."""

    attack: Attack

    def __call__(self, _aspect: Hashable) -> Attack:
        """The attack."""
        return self.attack


def use_of(
    battle: Battle3e,
    attack: Attack3e,
    models: tuple[int, ...],
    hits: Beneath = ONE_HIT,
    strays: Landing = WIDE,
    step: int | None = None,
) -> Use:
    """The name of its group has whatever sets it apart from others with the same weapon."""
    stat = Stat.BS if attack.ranged else Stat.WS
    usual = battle.printed(next(iter(battle.kinds(battle.unit_of(models[0])))), stat)
    details = {
        f"Initiative {step}": step is not None,
        f"{stat} {attack.skill}": attack.skill != usual,
        "Snap Shots": attack.snap,
    }
    apart = ", ".join(detail for detail, holds in details.items() if holds)
    return Use(
        f"{attack.weapon} ({apart})" if apart else attack.weapon, models, Always(attack), hits, step or 0, strays
    )


def own_losses(battle: Battle3e, unit: Unit, uses: Iterable[Use], armed: Armed) -> Losses | None:
    """What a unit loses to misfires; None if it risks none. Each kind of model suffers its own."""
    risks: dict[tuple[int, ...], list[Use]] = defaultdict(list)
    for use in uses:
        attack = use.attack(None)
        if attack.backfire and not (attack.to_hit and (attack.to_hit.automatic or not attack.to_hit.need)):
            weapon, facts = armed[attack]
            hit = misfire_of(battle, weapon, misfire_aim(battle, unit, use.models), facts)
            risks[use.models].append(Use(use.volley, use.models, Always(hit), backfires(attack)))
    at_risk = [
        Quarry(battle, misfire_aim(battle, unit, models)).butt.outcome(volleys_of(own), in_order=True).losses
        for models, own in risks.items()
    ]
    if not at_risk:
        return None
    safe = [_UNHURT for model in unit.models if not any(model in models for models in risks)]
    return structs.replace(together([*at_risk, *safe]), wounds_name=at_risk[0].wounds_name)
