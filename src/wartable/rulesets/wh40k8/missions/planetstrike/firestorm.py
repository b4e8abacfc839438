"""The Firestorm, and the Stratagems that are used as it is about to fall."""

from dataclasses import dataclass
from functools import partial

from wartable.dice import D3, D6, Dice
from wartable.engine.decisions import Procedure
from wartable.engine.events import Healed, Noted
from wartable.engine.marks import Note
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.wh40k8 import rolls
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.keywords import Keyword
from wartable.rulesets.wh40k8.missions.fortifications.stock import standing
from wartable.rulesets.wh40k8.missions.mission import mission_of
from wartable.rulesets.wh40k8.missions.mission_rule import MissionRule
from wartable.rulesets.wh40k8.missions.narrative.bombardment import goes_to_ground
from wartable.rulesets.wh40k8.missions.narrative.stratagems import MissionStratagem, points_left
from wartable.rulesets.wh40k8.missions.sides import Side
from wartable.rulesets.wh40k8.missions.strikes import Strike, suffer
from wartable.rulesets.wh40k8.stratagems import Stratagem

RULE = "Firestorm Attack"
DICE = tuple(Strike(f"Firestorm die {face}", RULE, D6) for face in range(1, 7))
APART = 9.0
EXTRA_WOUNDS = 5
_ATTACKS = Note("Firestorm Attacks", Lasts.PHASE)
_JAMMED = Dice(2)
_WALLS_THAT_HOLD = 0.15
"""What a stronger Bastion is taken to be worth to its garrison, as a share of their points."""


@dataclass(frozen=True)
class FirestormStratagem(MissionStratagem):
    """One that is used once the dice have been placed, and before any attack is resolved."""

    def brace(self, battle: Battle40k, player: int) -> Procedure[None]:
        """Offer it to its player."""
        raise NotImplementedError


@dataclass(frozen=True)
class Firestorm(MissionRule):
    """Before the first turn the Attacker places six dice, and each attack falls on a random one."""

    attacks: Dice = D3
    for_each_bastion: int = 1

    def before_round(self, battle: Battle40k) -> Procedure[None]:
        """The Stratagems are offered in the order in which the mission lists them."""
        if battle.state.round != 1:
            return
        player = Side.ATTACKER.player(battle)
        for die in DICE:
            yield from die.aim(battle, player, others=DICE, apart=APART)
        rolled = yield from rolls.roll(battle, player, self.attacks, "firestorm attacks", rule=RULE)
        _add_attacks(battle, player, rolled + self.for_each_bastion * len(standing(battle, Keyword.BASTION)), RULE)
        for ploy in mission_of(battle).parts(FirestormStratagem):
            yield from ploy.brace(battle, (ploy.side or Side.ATTACKER).player(battle))
        for _ in range(_ATTACKS.of(battle.state) or 0):
            yield from _attack(battle, player)
        for die in DICE:
            die.take_up(battle)


@dataclass(frozen=True)
class ScorchedSkies(FirestormStratagem):
    """D3 more attacks."""

    stratagem = Stratagem("Scorched Skies", 2)
    side = Side.ATTACKER
    gist = "Just before the Firestorm falls: make D3 more attacks."

    def brace(self, battle: Battle40k, player: int) -> Procedure[None]:
        """Each is worth what lies under the average die."""
        gain = D3.mean * sum(die.worth(battle, player) for die in DICE) / len(DICE)
        if (yield from self.offer(battle, player, "Make D3 more Firestorm Attacks?", lambda: gain)):
            name = self.stratagem.name
            _add_attacks(battle, player, (yield from rolls.roll(battle, player, D3, "more attacks", rule=name)), name)


@dataclass(frozen=True)
class TargetingJammers(FirestormStratagem):
    """One die is moved up to 2D6"."""

    stratagem = Stratagem("Targeting Jammers", 1)
    side = Side.DEFENDER
    gist = 'Just before the Firestorm falls: move one of its dice up to 2D6".'

    def brace(self, battle: Battle40k, player: int) -> Procedure[None]:
        """It is taken to spare all that lies under that die."""

        def spared(die: Strike) -> float:
            return -die.worth(battle, player) * (_ATTACKS.of(battle.state) or 0) / len(DICE)

        uses = [(f"Move {die.name}", partial(spared, die), die) for die in DICE]
        if die := (yield from self.offer_among(battle, player, 'Move one Firestorm die up to 2D6"?', uses)):
            inches = yield from rolls.roll(battle, player, _JAMMED, "jamming", rule=self.stratagem.name)
            yield from die.shift(battle, player, inches)


@dataclass(frozen=True)
class FortifiedStronghold(FirestormStratagem):
    """One Bastion has 25 Wounds."""

    stratagem = Stratagem("Fortified Stronghold", 2)
    side = Side.DEFENDER
    gist = "Before the Firestorm falls: one Bastion has 25 Wounds, not 20."

    def brace(self, battle: Battle40k, player: int) -> Procedure[None]:
        """It is worth most where there is a garrison."""

        def gain(bastion: Unit) -> float:
            garrison = sum(points_left(battle, unit) for unit in battle.passengers(bastion.models[0]))
            return EXTRA_WOUNDS * battle.datasheets[bastion.id].points_a_wound + _WALLS_THAT_HOLD * garrison

        bastions = (unit for unit in standing(battle, Keyword.BASTION) if unit.player == player)
        uses = [(f"Fortify {battle.name(unit)}", partial(gain, unit), unit) for unit in bastions]
        if bastion := (yield from self.offer_among(battle, player, "Give one Bastion 5 more Wounds?", uses)):
            model = battle.models[bastion.models[0]]
            model.wounds += EXTRA_WOUNDS
            battle.changed(model)
            battle.tell(Healed(model.id, EXTRA_WOUNDS, model.wounds, rule=self.stratagem.name))


def _add_attacks(battle: Battle40k, player: int, count: int, rule: str) -> None:
    battle.tally(battle.state, _ATTACKS, count)
    total = _ATTACKS.of(battle.state)
    battle.tell(Noted(f"has {total} Firestorm Attack{'s' * (total != 1)} to make", player=player, rule=rule))


def _attack(battle: Battle40k, player: int) -> Procedure[None]:
    """Who is hit is settled first, so a garrison that it drives out is not."""
    battle.tell(Noted("calls down the Firestorm", player=player, opens=True, rule=RULE))
    face = yield from rolls.roll(
        battle, player, D6, "firestorm", rule=RULE, worth=lambda face: DICE[face - 1].worth(battle, player)
    )
    die = DICE[face - 1]
    if not (victims := die.victims(battle)):
        battle.tell(Noted(f"hits nothing at {die.name}", player=player, rule=RULE))
    for unit in filter(battle.on_table, victims):
        battle.tell(Noted(f"is caught by {die.name}", unit.id, rule=RULE))
        wounds = D3 if (yield from goes_to_ground(battle, unit, RULE)) else D6
        yield from suffer(battle, unit, wounds, RULE, rolled_by=player)
