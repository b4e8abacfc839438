"""What a Challenge, a Gambit and another round are expected to be worth."""

import math
from collections import Counter
from functools import cache, cached_property
from itertools import product
from typing import NamedTuple

from wartable.effects.attack import FACES
from wartable.engine.decisions import Forecast
from wartable.rulesets.heresy.charts import to_hit_melee
from wartable.rulesets.hh3.assault.duellists import IN_A_CHALLENGE, Duellist, facts_of, focus_modifiers, renown
from wartable.rulesets.hh3.assault.gambits import NO_GAMBIT, FocusDice, Gambit, Stance
from wartable.rulesets.hh3.assault.melee_weapons import usable_weapons
from wartable.rulesets.hh3.attacks.attack_data import attack_of
from wartable.rulesets.hh3.attacks.means import mean_of
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.profiles import WeaponProfile, WeaponStat

A_RESOLUTION_POINT = 6.0
"""The points' worth that one Combat Resolution Point is guessed to have."""
_NEXT_ROUND = 0.5
"""How much another round counts, since the other player may be the one to say whether there is one."""


class _Blows(NamedTuple):
    """One duellist's part in a round."""

    attacks: float
    edge: int
    """The attacks that the Advantage adds."""
    misses: float
    telling: float
    """The probability that one attack takes Wounds."""
    damage: int
    dice: FocusDice
    focus: int


class _Round(NamedTuple):
    forecast: Forecast
    undecided: float
    """The probability that both live."""
    ahead: float
    """The probability that the first slays the second."""
    bloodied: float
    """The Wounds that the first takes from the second, less those that it loses."""


class DuelProspects:
    """A Challenge as one of its duellists sees it, between two rounds."""

    def __init__(self, battle: Battle3e, own: Duellist, rival: Duellist) -> None:
        self._battle, self._own, self._rival = battle, own, rival
        self._stances = {each: each.usual_stance(battle) for each in (own, rival)}
        self._per_attack = cache(self._work_out_an_attack)

    def of_a_round(self, advantage: float | None = None) -> Forecast:
        """One round with no Gambits."""
        return self._round(*self._with_no_gambits, advantage).forecast

    def of_gambits(self, ours: Gambit, theirs: Gambit, advantage: float | None = None) -> Forecast:
        """A round with two Gambits, and what they set up for the next. `advantage` is 1 or 0 if it is already won."""
        chance = ours.chance(self._battle, self._own.model)
        inflicted, suffered = self._played(ours, theirs, advantage)
        if chance == 1:
            return Forecast(inflicted, suffered)
        plain = self._played(NO_GAMBIT, theirs, advantage)
        return Forecast(*(chance * a + (1 - chance) * b for a, b in zip((inflicted, suffered), plain, strict=True)))

    def of_a_weapon(self, weapon: WeaponProfile, stances: tuple[Stance, Stance], advantage: float | None) -> Forecast:
        """The round in progress, if the duellist fights it with one weapon."""
        own, rival = self._own, self._rival
        ours = self._blows(own, rival, weapon, own.gambit, stances)
        return self._round(ours, self._best_blows(rival, own, rival.gambit, stances[::-1]), advantage).forecast

    def _played(self, ours: Gambit, theirs: Gambit, advantage: float | None) -> Forecast:
        own, rival = self._both(ours, theirs)
        now = self._round(own, rival, advantage)
        next_own, next_rival = self._with_no_gambits
        next_own = next_own._replace(focus=next_own.focus + ours.parries * round(rival.misses))
        next_rival = next_rival._replace(focus=next_rival.focus + theirs.parries * round(own.misses))
        assured = None if ours.keeps_advantage == theirs.keeps_advantage else float(ours.keeps_advantage)
        later = self._round(next_own, next_rival, assured).forecast.gain * _NEXT_ROUND
        later += A_RESOLUTION_POINT * (now.bloodied + ours.stakes * (now.bloodied > 0))
        later = max(0.0, later) if ours.withdraws else min(0.0, later) if theirs.withdraws else later
        glory = A_RESOLUTION_POINT * ours.stakes * now.ahead + now.undecided * later
        return Forecast(now.forecast.inflicted + max(0.0, glory), now.forecast.suffered + max(0.0, -glory))

    @cached_property
    def _with_no_gambits(self) -> tuple[_Blows, _Blows]:
        return self._both(NO_GAMBIT, NO_GAMBIT)

    def _both(self, ours: Gambit, theirs: Gambit) -> tuple[_Blows, _Blows]:
        own, rival = self._own, self._rival
        usual = self._stances[own], self._stances[rival]
        stances = ours.stance(*usual), theirs.stance(*usual[::-1])
        return self._best_blows(own, rival, ours, stances), self._best_blows(rival, own, theirs, stances[::-1])

    def _best_blows(self, one: Duellist, other: Duellist, gambit: Gambit, stances: tuple[Stance, Stance]) -> _Blows:
        weapons = usable_weapons(self._battle, one.model, IN_A_CHALLENGE)
        options = (self._blows(one, other, weapon, gambit, stances) for weapon in weapons)
        return max(options, key=lambda blows: blows.attacks * blows.telling * blows.damage)

    def _blows(
        self, one: Duellist, other: Duellist, weapon: WeaponProfile, gambit: Gambit, stances: tuple[Stance, Stance]
    ) -> _Blows:
        stance, usual = stances[0], self._stances[one]
        attacks, lost, damage = self._per_attack(one, other, weapon, gambit)
        attacks += weapon.attacks.of(stance.attacks).mean - weapon.attacks.of(usual.attacks).mean
        attacks = 1.0 if stance.strikes_once else attacks + stance.further_attacks.mean
        hits = _chance_to_hit(stance, stances[1])
        telling = min(1.0, lost / damage * hits / _chance_to_hit(usual, self._stances[other]))
        focus = sum(focus_modifiers(self._battle, one, weapon, gambit, stance).values())
        return _Blows(attacks, not stance.strikes_once, attacks * (1 - hits), telling, damage, stance.focus, focus)

    def _work_out_an_attack(
        self, one: Duellist, other: Duellist, weapon: WeaponProfile, gambit: Gambit
    ) -> tuple[float, float, int]:
        """How many attacks a model makes, the mean Wounds that each takes, and its Damage."""
        battle, facts = self._battle, facts_of(gambit)
        attack = attack_of(battle, one.model, weapon, other.aim, facts)
        lost = mean_of(battle, attack, other.aim).lost / attack.shots.mean if attack.shots.mean else 0.0
        damage = battle.value(one.model, WeaponStat.D, weapon.damage, facts, weapon)
        return attack.shots.mean, lost, max(1, min(damage, battle.profiles[other.model].wounds))

    def _round(self, own: _Blows, rival: _Blows, advantage: float | None) -> _Round:
        if advantage is None:
            advantage = _chance_of_advantage(own.dice, rival.dice, own.focus - rival.focus)
        our_wounds, their_wounds = (self._battle.models[each.model].wounds for each in (self._own, self._rival))
        kills = deaths = dealt = taken = 0.0
        for is_first, share in ((True, advantage), (False, 1 - advantage)):
            kill, deal = _toll(own.attacks + own.edge * is_first, own.telling, own.damage, their_wounds)
            death, take = _toll(rival.attacks + rival.edge * (not is_first), rival.telling, rival.damage, our_wounds)
            we_strike, they_strike = (share, share * (1 - kill)) if is_first else (share * (1 - death), share)
            kills, dealt = kills + we_strike * kill, dealt + we_strike * deal
            deaths, taken = deaths + they_strike * death, taken + they_strike * take
        forecast = Forecast(self._price(self._rival, kills, dealt), self._price(self._own, deaths, taken))
        undecided = max(0.0, 1 - kills - deaths)
        bloodied = (dealt - kills * their_wounds) - (taken - deaths * our_wounds)
        return _Round(forecast, undecided, kills, bloodied / undecided if undecided > 1e-6 else 0.0)

    def _price(self, victim: Duellist, death: float, wounds: float) -> float:
        """A model fights as well wounded as whole, so half of its worth goes only with its last Wound."""
        battle, model = self._battle, victim.model
        a_wound = battle.datasheets[battle.own_unit(model).id].points_a_wound
        whole = a_wound * battle.profiles[model].wounds
        return (a_wound * wounds + whole * death) / 2 + death * A_RESOLUTION_POINT * renown(battle, model)


def _chance_to_hit(attacker: Stance, defender: Stance) -> float:
    return (len(FACES) + 1 - to_hit_melee(attacker.skill, max(1, defender.skill))) / len(FACES)


def _toll(attacks: float, telling: float, damage: int, wounds: int) -> tuple[float, float]:
    """The probability that some attacks slay a model, and the mean Wounds that they take."""
    count = round(attacks)
    needed = min(count + 1, math.ceil(wounds / damage))
    short = [math.comb(count, hits) * telling**hits * (1 - telling) ** (count - hits) for hits in range(needed)]
    kill = max(0.0, 1 - sum(short))
    return kill, kill * wounds + sum(chance * hits * damage for hits, chance in enumerate(short))


@cache
def _chance_of_advantage(own: FocusDice, rival: FocusDice, lead: int) -> float:
    """Ties are rolled again."""
    wins = losses = 0
    for (ours, our_ways), (theirs, their_ways) in product(_focus_rolls(own).items(), _focus_rolls(rival).items()):
        wins += our_ways * their_ways * (ours + lead > theirs)
        losses += our_ways * their_ways * (ours + lead < theirs)
    return wins / (wins + losses)


def _focus_rolls(dice: FocusDice) -> Counter[int]:
    return Counter(dice.keep(faces) for faces in product(FACES, repeat=dice.count))
