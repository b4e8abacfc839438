"""A Challenge that has been accepted: rounds of Face-Off, Focus and Strike, and then Glory."""

from functools import partial

from wartable.engine.decisions import Forecast, Intent, Option, Procedure, choose
from wartable.engine.events import Noted, Rolled
from wartable.engine.marks import Status
from wartable.engine.rolling import roll, throw
from wartable.engine.state import Lasts
from wartable.rulesets.hh3.assault import arming
from wartable.rulesets.hh3.assault.duel_prospects import A_RESOLUTION_POINT, DuelProspects
from wartable.rulesets.hh3.assault.duellists import IN_A_CHALLENGE, Duellist, facts_of, focus_modifiers, renown
from wartable.rulesets.hh3.assault.face_off import face_off
from wartable.rulesets.hh3.assault.gambits import FocusDice, Stance
from wartable.rulesets.hh3.assault.melee_weapons import usable_weapons
from wartable.rulesets.hh3.assault.prospects import weapon_harm
from wartable.rulesets.hh3.assault.strike_groups import StrikeGroup, strike
from wartable.rulesets.hh3.assault.terms import DUELLING_ATTACKS, DUELLING_SKILL, GLORY, AssaultQuantity
from wartable.rulesets.hh3.attacks.attack_data import attack_of
from wartable.rulesets.hh3.attacks.hits import count_dice
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.casualties import remove_casualties
from wartable.rulesets.hh3.psychic.force import channel

FOCUS = "Focus"
STRIKE = "Strike"
GLORY_STEP = "Glory"
WITHDRAW = "Withdraw"
_KEPT = {FocusDice.HIGHER_OF_TWO: ("the higher die",), FocusDice.LOWER_OF_TWO: ("the lower die",), FocusDice.ONE: ()}


class Duel:
    """Two duellists. `first` is the challenger, and afterwards whoever has the Advantage."""

    def __init__(self, battle: Battle3e, challenger: Duellist, challenged: Duellist) -> None:
        self.battle, self.first, self.second = battle, challenger, challenged

    def fight(self) -> Procedure[None]:
        """Fight rounds until one dies or withdraws, or the Advantage is used to end it."""
        is_assured = False
        while True:
            yield from face_off(self.battle, self.first, self.second, is_assured=is_assured)
            stances = self._stances()
            yield from self._choose_weapons(stances, is_assured=is_assured)
            if not is_assured:
                yield from self._focus(stances)
            yield from self._exchange_blows(stances)
            if self._both_live and (yield from self._one_withdraws()):
                return
            if not (self._both_live and (yield from self._goes_on())):
                break
            tester = next((each for each in (self.first, self.second) if each.gambit.keeps_advantage), None)
            if is_assured := tester is not None:
                self._give_advantage(tester, tester.gambit.name)
        self._glory()

    @property
    def _both_live(self) -> bool:
        return not any(self.battle.models[each.model].slain for each in (self.first, self.second))

    def _rival_of(self, duellist: Duellist) -> Duellist:
        return self.second if duellist is self.first else self.first

    def _name(self, duellist: Duellist) -> str:
        return self.battle.model_cards[duellist.model].name

    def _stances(self) -> dict[Duellist, Stance]:
        usual = {each: each.usual_stance(self.battle) for each in (self.first, self.second)}
        return {each: each.gambit.stance(usual[each], usual[self._rival_of(each)]) for each in usual}

    def _choose_weapons(self, stances: dict[Duellist, Stance], *, is_assured: bool) -> Procedure[None]:
        battle = self.battle
        for own in sorted(stances, key=lambda each: each.unit.player == battle.state.active):
            rival, advantage = self._rival_of(own), float(own is self.first) if is_assured else None
            prospects, pair = DuelProspects(battle, own, rival), (stances[own], stances[rival])
            weapons = usable_weapons(battle, own.model, IN_A_CHALLENGE)
            if len(weapons) > 1:
                weapons.sort(key=lambda weapon: -prospects.of_a_weapon(weapon, pair, advantage).gain)
            choices = [(Option(weapon.name, model=own.model), weapon) for weapon in weapons]
            player, prompt = own.unit.player, f"Choose a weapon for {self._name(own)}"
            own.weapon = yield from choose(choices, player=player, rule=arming.RULE, prompt=prompt, unit=own.unit.id)

    def _focus(self, stances: dict[Duellist, Stance]) -> Procedure[None]:
        totals: dict[Duellist, int] = {}
        while len(set(totals.values())) < len(stances):
            for each, stance in stances.items():
                totals[each] = yield from self._roll_for_focus(each, stance)
        self._give_advantage(max(totals, key=totals.__getitem__), FOCUS)

    def _roll_for_focus(self, duellist: Duellist, stance: Stance) -> Procedure[int]:
        battle, unit = self.battle, duellist.unit
        modifiers = focus_modifiers(battle, duellist, duellist.weapon, duellist.gambit, stance)
        faces = tuple((yield from throw(battle, unit.player, "focus", stance.focus.count)))
        modifier = sum(modifiers.values())
        total = stance.focus.keep(faces) + modifier
        because = *_KEPT[stance.focus], *(f"{name} {value:+}" for name, value in modifiers.items() if value)
        rolled = partial(Rolled, "focus", unit.player, faces, unit.id, duellist.model)
        battle.tell(rolled(modifier=modifier, total=total, because=because, rule=FOCUS))
        return total

    def _give_advantage(self, duellist: Duellist, rule: str) -> None:
        self.first, self.second = duellist, self._rival_of(duellist)
        self.battle.tell(Noted(f"has the Advantage with {self._name(duellist)}", duellist.unit.id, rule=rule))

    def _exchange_blows(self, stances: dict[Duellist, Stance]) -> Procedure[None]:
        battle = self.battle
        postures = [(battle.models[it.model], status) for it in stances for status in self._posture(it, stances[it])]
        for model, status in postures:
            battle.give(model, status)
        for each in (self.first, self.second):
            if self._both_live:
                yield from self._strike(each, stances[each])
        for model, status in postures:
            battle.lift(model, status)

    def _posture(self, duellist: Duellist, stance: Stance) -> list[Status]:
        """The statuses that give a model the characteristics of its Stance."""
        usual = duellist.usual_stance(self.battle)
        values = (DUELLING_SKILL, stance.skill, usual.skill), (DUELLING_ATTACKS, stance.attacks, usual.attacks)
        return [Status(f"{rule} ({value})", Lasts.PHASE) for rule, value, own in values if value != own]

    def _strike(self, own: Duellist, stance: Stance) -> Procedure[None]:
        battle, rival = self.battle, self._rival_of(own)
        harm = partial(weapon_harm, battle, own.model, own.weapon, rival.unit, facts_of(own.gambit))
        yield from channel(battle, own.model, own.weapon, harm)
        if not self._both_live:
            return
        attack = attack_of(battle, own.model, own.weapon, rival.aim, facts_of(own.gambit))
        attacks = len((yield from count_dice(battle, own.unit, attack, [own.model])))
        if attacks and stance.strikes_once:
            attacks = 1
        elif attacks:
            further = yield from roll(battle, own.unit, stance.further_attacks, "attacks", rule=own.gambit.name)
            attacks += further + (own is self.first)
        group = StrikeGroup(own.unit, own.weapon, rival.aim, attack, [own.model])
        struck = yield from strike(battle, group, rule="Challenge", attacks=attacks)
        own.dealt += struck.wounds
        rival.parries = struck.misses * rival.gambit.parries
        yield from remove_casualties(battle, rival.unit)

    def _one_withdraws(self) -> Procedure[bool]:
        for own in (each for each in (self.first, self.second) if each.gambit.withdraws):
            standing = A_RESOLUTION_POINT * self._lead_of(own)
            leave, stay = (
                Option("Withdraw, with no winner"),
                Option("Stay in the Challenge", forecast=partial(Forecast, standing)),
            )
            choices = [(leave, True), (stay, False)][:: -1 if standing > 0 else 1]
            player, prompt = own.unit.player, f"Withdraw {self._name(own)}?"
            if (yield from choose(choices, player=player, rule=WITHDRAW, prompt=prompt, unit=own.unit.id)):
                text = f"withdraws {self._name(own)}, and the Challenge has no winner"
                self.battle.tell(Noted(text, own.unit.id, rule=own.gambit.name))
                return True
        return False

    def _lead_of(self, own: Duellist) -> int:
        """The points that a duellist would win, or the other would, if it ended now."""
        rival = self._rival_of(own)
        if own.dealt == rival.dealt:
            return 0
        return own.dealt + own.stakes if own.dealt > rival.dealt else -rival.dealt - rival.stakes

    def _goes_on(self) -> Procedure[bool]:
        own, rival = self.first, self.second
        assured = 1.0 if own.gambit.keeps_advantage else 0.0 if rival.gambit.keeps_advantage else None
        again = Option(
            "Fight another round", forecast=partial(DuelProspects(self.battle, own, rival).of_a_round, assured)
        )
        choices = [(Option("End the Challenge", Intent.PASS), False), (again, True)]
        prompt = f"{self._name(own)} has the Advantage"
        return choose(choices, player=own.unit.player, rule=STRIKE, prompt=prompt, unit=own.unit.id)

    def _glory(self) -> None:
        battle = self.battle
        living = [each for each in (self.first, self.second) if not battle.models[each.model].slain]
        winners = [each for each in living if len(living) == 1 or self._lead_of(each) > 0]
        for own in winners:
            points = own.stakes + (renown(battle, self._rival_of(own).model) if len(living) == 1 else own.dealt)
            points = battle.value(own.model, AssaultQuantity.CHALLENGE_POINTS, points, IN_A_CHALLENGE)
            battle.tally(own.unit, GLORY, points)
            text = f"wins the Challenge with {self._name(own)}: {points} to the combat's result"
            battle.tell(Noted(text, own.unit.id, rule=GLORY_STEP))
        if not winners:
            battle.tell(Noted("the Challenge is drawn", rule=GLORY_STEP))
