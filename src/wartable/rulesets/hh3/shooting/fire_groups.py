"""Steps 4 and 5 of a Shooting Attack: the Fire Groups, and their order."""

from collections.abc import Sequence
from typing import NamedTuple

from wartable.engine.decisions import Option, Procedure, choose
from wartable.rulesets.hh3.attacks.attack_data import attack_of
from wartable.rulesets.hh3.attacks.shaping import Attack3e
from wartable.rulesets.hh3.attacks.terms import AttackFact
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.forecasts import Use, shot_mean
from wartable.rulesets.hh3.profiles import WeaponProfile
from wartable.rulesets.hh3.shooting.blasts import blast_diameter
from wartable.rulesets.hh3.shooting.shots import Shot
from wartable.rulesets.hh3.shooting.terms import FiringFact
from wartable.rulesets.hh3.titans.shields import RULE as VOID_SHIELDS
from wartable.rulesets.hh3.titans.shields import shields_up

RULE = "Select Fire Group"
FEW_DICE = 5


class FireGroup(NamedTuple):
    """Shots that have the same weapon, the same profile and the same Ballistic Skill."""

    attack: Attack3e
    shots: list[Shot]

    @property
    def weapon(self) -> WeaponProfile:
        """What they fire."""
        return self.shots[0].mode

    @property
    def uses(self) -> list[Use]:
        """Its shots as they are forecast."""
        return [shot.use for shot in self.shots]

    @property
    def label(self) -> str:
        """What tells it from the others."""
        count = f"{len(self.shots)} \N{MULTIPLICATION SIGN} " if len(self.shots) > 1 else ""
        skill = "Snap Shots" if self.attack.snap else f"BS {self.attack.skill}"
        return f"{count}{self.weapon.name}" + ("" if self.weapon.template else f" ({skill})")

    def covers_ground(self, battle: Battle3e) -> bool:
        """Whether it hits with a template or a Blast marker."""
        return bool(self.weapon.template or blast_diameter(battle, self.shots[0].model, self.weapon))


def fire_groups(battle: Battle3e, shots: Sequence[Shot]) -> list[FireGroup]:
    """Sort the shots at one target into groups."""
    groups: dict[object, FireGroup] = {}
    for shot in shots:
        attack = attack_of(battle, shot.model, shot.mode, shot.aim, shot.facts)
        groups.setdefault((shot.mode, attack, is_unseen(shot)), FireGroup(attack, [])).shots.append(shot)
    return [_massed(battle, group) for group in groups.values()]


def _massed(battle: Battle3e, group: FireGroup) -> FireGroup:
    """A group, with what the number of its dice does for it."""
    if len(group.shots) * group.attack.shots.mean <= FEW_DICE:
        return group
    first = group.shots[0]
    return group._replace(
        attack=attack_of(battle, first.model, first.mode, first.aim, first.facts | {FiringFact.MASSED})
    )


def is_unseen(shot: Shot) -> bool:
    """Whether a shot is at what its bearer cannot see."""
    return AttackFact.UNSEEN in shot.facts


def select_fire_group(battle: Battle3e, groups: Sequence[FireGroup]) -> Procedure[FireGroup]:
    """The group that the attacking player resolves next. Against void shields it has a standing order of its own."""
    unit = battle.unit_of(groups[0].shots[0].model)
    ranked = sorted(groups, key=lambda group: _precedence(battle, group.shots[0]))
    choices = [(Option(f"Fire {group.label}"), group) for group in ranked]
    prompt = "Select a Fire Group to resolve"
    rule = VOID_SHIELDS if shields_up(battle, battle.units[groups[0].shots[0].aim.target]) else RULE
    return choose(choices, player=unit.player, rule=rule, prompt=prompt, unit=unit.id, routine=True)


def _precedence(battle: Battle3e, shot: Shot) -> tuple[bool, float]:
    """Lowest first. Void shields are stripped by what loses least by it, and what cannot strip them waits.

    A Titan takes the lightest Damage first, to meet the heaviest once it is Crippled. Others take the heaviest first.
    """
    target = battle.units[shot.aim.target]
    if not (battle.is_vehicle(target) and shields_up(battle, target)):
        return False, shot.mode.damage if battle.is_titan(target) else -shot.mode.damage
    lost, collapses = shot_mean(battle, shot.model, shot.mode, shot.aim, shot.facts)
    return not collapses, lost / (collapses or 1)
