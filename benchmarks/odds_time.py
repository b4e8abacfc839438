"""The time that exact odds take: beside dyce, as attacks and Wounds grow, on a mixed target, and as whole commands."""

import statistics
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Callable
from functools import partial

from dyce import H

from wartable.dice import D3, Dice
from wartable.effects.attack import ONE, Attack, Check, Defence, Wound, build_check
from wartable.effects.vocabulary import Roll
from wartable.odds.answer import mean
from wartable.odds.exact import Butt
from wartable.odds.target import Target, Victim
from wartable.odds.volley import Strike, Volley

RUNS = 31
ARMIES = "imperial-fists-3000", "sons-of-horus-3000"
COMMANDS = {
    "odds": ("odds", ARMIES[0], "First Tactical", ARMIES[1], "First Despoiler"),
    "odds --fight": ("odds", ARMIES[0], "Praetor + Cataphractii", ARMIES[1], "First Despoiler", "--fight", "--charged"),
    "matchup": ("matchup", *ARMIES),
}


def save(on: int) -> Check[bool]:
    """A roll that stops a wound."""
    return build_check(Roll.SAVE, "Save", on, (), lambda _: True)


def slain(attacks: int, wound: Callable[[int], Wound], *victims: Victim) -> float:
    """The mean slain by attacks that hit on 3+ and wound on 4+. Nothing is kept from one call to the next."""
    to_wound = build_check(Roll.WOUND, "To Wound", 4, (), wound)
    attack = Attack("Gun", Dice(plus=attacks), build_check(Roll.HIT, "To Hit", 3, (), lambda _: to_wound), to_wound)
    return mean(Butt(Target(victims)).outcome([Volley("Gun", lambda _: (Strike(attack),))]).losses.slain)


def ours(attacks: int = 200, models: int = 10) -> float:
    """1 attack in 9 is unsaved, for D3 damage, on two-Wound models that ignore each point on 5+. Excess is lost."""
    return slain(
        attacks, lambda _: Wound(4, None, damage=D3), Victim(models, 2, lambda _: Defence(save(3), shrug=save(5)))
    )


def with_dyce() -> float:
    """The same: the count of unsaved wounds is one histogram, and the Wounds lost to each count are built in turn."""
    unsaved, felt = 200 @ H({1: 1, 0: 8}), H({1: 2, 0: 1})
    damage = H.from_counts(*({lost: ways * 3 ** (3 - n) for lost, ways in (n @ felt).items()} for n in (1, 2, 3)))
    lost, total = H({0: 1}), 0.0
    for _, chance in unsaved.probability_items():
        total += float(chance) * float((lost // 2).mean())
        lost = lost.apply(lambda so_far, more: min(20, so_far + min(more, 2 - so_far % 2)), damage)
    return total


def mixed() -> float:
    """100 attacks with AP 2 on a 6, on nine troopers, a sergeant in better armour and a character with 4 Wounds."""

    def defence(armour: int, shield: int | None, wound: Wound) -> Defence:
        return Defence(save(armour) if wound.ap is None else save(shield) if shield else None)

    kinds = (9, 1, 3, None), (1, 1, 2, None), (1, 4, 2, 4)
    victims = (Victim(models, wounds, partial(defence, armour, shield)) for models, wounds, armour, shield in kinds)
    return slain(100, lambda face: Wound(4, 2 if face == 6 else None, damage=ONE), *victims)


def milliseconds(*jobs: Callable[[], object], runs: int = RUNS) -> list[float]:
    """The median time of each job. They take turns, so that any other load falls on all alike."""
    times = defaultdict(list)
    for _ in range(runs):
        for job in jobs:
            began = time.perf_counter()
            job()
            times[job].append(1000 * (time.perf_counter() - began))
    return [statistics.median(times[job]) for job in jobs]


def main() -> None:
    """Print each figure."""
    own, theirs = milliseconds(ours, with_dyce)
    print(f"wartable: {ours():.6f} slain in {own:.2f} ms; dyce: {with_dyce():.6f} in {theirs:.2f} ms")
    print(f"ratio: {own / theirs:.3f}")
    for attacks, models in ((200, 100), (400, 200), (800, 400), (1600, 800)):
        (taken,) = milliseconds(partial(ours, attacks, models), runs=5)
        each = 1e6 * taken / (attacks * 2 * models)
        print(f"{attacks} attacks on {2 * models} Wounds: {taken:.1f} ms, or {each:.0f} ns an attack a Wound")
    print(f"100 attacks on a mixed target: {milliseconds(mixed)[0]:.1f} ms")
    for name, words in COMMANDS.items():
        run = partial(subprocess.run, [sys.executable, "-m", "wartable", *words], check=True, capture_output=True)
        print(f"wartable {name}: {milliseconds(run, runs=7)[0]:.0f} ms")


if __name__ == "__main__":
    main()
