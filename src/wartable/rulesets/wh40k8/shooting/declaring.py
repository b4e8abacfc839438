"""A player declares all of a unit's shots, before any dice are rolled."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import TypeVar

from wartable.engine.decisions import Barring, Forecast, Intent, Option, Pick, Procedure, ask, choose
from wartable.rulesets.wh40k8.profiles import Weapon
from wartable.rulesets.wh40k8.shooting.gunnery import Gunnery
from wartable.rulesets.wh40k8.shooting.refusals import why_not_with
from wartable.rulesets.wh40k8.shooting.shots import Declaration, Hand, Shot
from wartable.rulesets.wh40k8.shooting.targeting import FieldOfFire

CHOOSE_WEAPON = "Choose Ranged Weapon"
SPLIT_FIRE = "Split Fire"
PROFILES = "Weapon Profiles"
FIRERS = "Choose the Models that Fire"

_Key = TypeVar("_Key")


class Declaring:
    """The ways of going through a unit's legal shots. Each ends only when every weapon that must fire does."""

    def __init__(self, lines: FieldOfFire, gunnery: Gunnery, shots: Sequence[Shot]) -> None:
        self._lines, self._gunnery, self._shots = lines, gunnery, shots
        self._battle, self._unit = lines.armoury.battle, lines.armoury.unit
        self._declared = Declaration()

    def all_at(self, target: int) -> Procedure[list[Shot]]:
        """Everything that reaches a target is fired at it. The player is asked about gambles, and about the rest."""
        planned = self._gunnery.best([shot for shot in self._shots if shot.target == target])
        gambles = {shot.gun.weapon for shot in self._shots if self._gunnery.alone(shot).suffered}
        for shot in planned:
            if shot.gun.weapon not in gambles:
                self._declared.add(shot)
        taken_up = {shot.gun for shot in planned}
        for weapon, shots in _grouped(self._open(), _weapon).items():
            at_it = [shot for shot in shots if shot.target == target and self._declared.admits(shot)]
            if at_it := [shot for shot in at_it if shot.gun in taken_up or self._is_one_use(shot)]:
                yield from self._declare(weapon, at_it, by_model=False)
        while owed := [shot for shot in self._open() if shot.hand is not Hand.GRENADE]:
            weapon = self._next_weapon(owed)
            yield from self._declare(weapon, [shot for shot in owed if shot.gun.weapon is weapon], by_model=False)
        return self._declared.shots

    def weapon_by_weapon(self) -> Procedure[list[Shot]]:
        """The player takes the weapons in any order, and gives each its target, its profile and its firers."""
        while shots := self._open():
            by_weapon, first = _grouped(shots, _weapon), self._next_weapon(shots)
            choices: list[tuple[Option, Weapon | None]] = [
                (Option(_counted(weapon.name, by_weapon[weapon])), weapon)
                for weapon in sorted(by_weapon, key=lambda each: each is not first)
            ]
            if all(map(self._is_optional, shots)):
                wanted = self._gunnery.best(shots, self._declared.shots)
                choices.insert(len(choices) if wanted else 0, (Option("Fire nothing more", Intent.PASS), None))
            weapon = yield from self._choose(choices, CHOOSE_WEAPON, "Choose a weapon to declare")
            if weapon is None:
                break
            yield from self._declare(weapon, by_weapon[weapon], by_model=True)
        return self._declared.shots

    def _open(self) -> list[Shot]:
        return [shot for shot in self._shots if self._declared.admits(shot)]

    def _next_weapon(self, shots: Sequence[Shot]) -> Weapon:
        return (self._gunnery.best(shots, self._declared.shots) or shots)[0].gun.weapon

    def _is_one_use(self, shot: Shot) -> bool:
        return self._lines.armoury.is_one_use(shot.gun)

    def _is_optional(self, shot: Shot) -> bool:
        return shot.hand is Hand.GRENADE or self._is_one_use(shot)

    def _declare(self, weapon: Weapon, shots: Sequence[Shot], *, by_model: bool) -> Procedure[None]:
        """Settle at least one gun of a kind."""
        at_target = yield from self._choose_target(weapon, shots)
        chosen = yield from self._choose_setting(weapon, at_target)
        if not chosen:
            for shot in shots:
                self._declared.withhold(shot.gun)
        for shot in (yield from self._choose_firers(weapon, chosen)) if by_model else chosen:
            if self._declared.admits(shot):
                self._declared.add(shot)

    def _choose_target(self, weapon: Weapon, shots: Sequence[Shot]) -> Procedure[list[Shot]]:
        by_target, is_one_use = _grouped(shots, lambda shot: shot.target), self._is_one_use(shots[0])
        ways = (
            (f"Fire at {self._battle.name(self._battle.units[target])}", each) for target, each in by_target.items()
        )
        choices = self._best_first(ways, Intent.SUPPORT if is_one_use else Intent.SHOOT)
        if is_one_use:
            choices.append((Option("Keep it for later", Intent.PASS), []))
        barred = partial(why_not_with, self._lines, [shot.gun for shot in shots])
        return self._choose(choices, SPLIT_FIRE, f"Choose the target of the {_counted(weapon.name, shots)}", barred)

    def _choose_setting(self, weapon: Weapon, shots: Sequence[Shot]) -> Procedure[list[Shot]]:
        if not shots:
            return []
        by_setting = _grouped(shots, lambda shot: shot.setting)
        ways = ((_counted(" and ".join(mode.name for mode in key), each), each) for key, each in by_setting.items())
        choices = self._best_first(ways, Intent.SUPPORT)
        target = self._battle.name(self._battle.units[shots[0].target])
        return (yield from self._choose(choices, PROFILES, f"Choose how the {weapon.name} is fired at {target}"))

    def _choose_firers(self, weapon: Weapon, shots: list[Shot]) -> Procedure[list[Shot]]:
        """The suggestion is those that the best use of all that is left would have fire so."""
        if len(shots) < 2:
            return shots
        most = 1 if shots[0].hand is Hand.GRENADE else len(shots)
        best = self._gunnery.best(self._open(), self._declared.shots)
        default = [at for at, shot in enumerate(shots) if shot in best] or range(len(shots))
        decision = Pick(
            player=self._unit.player,
            rule=FIRERS,
            prompt=f"Choose who uses the {weapon.name} on {self._battle.name(self._battle.units[shots[0].target])}",
            unit=self._unit.id,
            options=[Option(self._battle.model_cards[shot.gun.model].name, model=shot.gun.model) for shot in shots],
            most=most,
            default=tuple(default)[:most],
        )
        return [shots[at] for at in (yield from ask(decision)).options]

    def _likeliest(self, shots: Sequence[Shot]) -> Forecast:
        after = self._declared.shots
        return self._gunnery.forecast(self._gunnery.best(shots, after) or shots[:1], after)

    def _best_first(self, ways: Iterable[tuple[str, list[Shot]]], intent: Intent) -> list[tuple[Option, list[Shot]]]:
        """A choice that is the player's to ponder is SUPPORT: the page settles one between shots at one target."""
        weighed = [(label, shots, self._likeliest(shots)) for label, shots in ways]
        option = partial(Option, intent=intent, unit=self._unit.id, binds_charge=False)
        return [
            (option(label, target=shots[0].target, forecast=partial(Forecast, *worth)), shots)
            for label, shots, worth in sorted(weighed, key=lambda way: -way[2].gain)
        ]

    def _choose(
        self, choices: Sequence[tuple[Option, _Key]], rule: str, prompt: str, barred: Barring = lambda *_: None
    ) -> Procedure[_Key]:
        return choose(choices, player=self._unit.player, rule=rule, prompt=prompt, unit=self._unit.id, barred=barred)


def _weapon(shot: Shot) -> Weapon:
    return shot.gun.weapon


def _grouped(shots: Iterable[Shot], key: Callable[[Shot], _Key]) -> dict[_Key, list[Shot]]:
    groups: dict[_Key, list[Shot]] = {}
    for shot in shots:
        groups.setdefault(key(shot), []).append(shot)
    return groups


def _counted(name: str, shots: Sequence[Shot]) -> str:
    guns = 1 if shots[0].hand is Hand.GRENADE else len({shot.gun for shot in shots})
    return f"{name} ({guns})" if guns > 1 else name
