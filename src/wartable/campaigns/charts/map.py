"""A map campaign: commanders attack across borders for territory. The book gives no rules, so all are house rules."""

from functools import partial
from typing import NamedTuple

from wartable.campaigns.answers import Chosen
from wartable.campaigns.charts.map_file import MOST_COMMANDERS, Territory, read_map
from wartable.campaigns.charts.reading import chart
from wartable.campaigns.charts.scenarios import RULESET, STARTERS, in_words
from wartable.campaigns.course import Course
from wartable.campaigns.displays import Diagram, Place, Route, Sheet
from wartable.campaigns.duels import Bout, duel, house, ruling
from wartable.campaigns.questions import Choice, Option
from wartable.campaigns.system import Kind, System, Verdict
from wartable.errors import BadInputError

_NO_ATTACK = Option("no_attack", "Make no attack")
"""No territory's id has an underscore."""
_UNCLAIMED = "Unclaimed"


class Attack(NamedTuple):
    """One side's move in a round."""

    side: int
    target: str
    origin: str | None
    """None if the side holds no land."""


class MapCampaign(System):
    """For two to six commanders, each of whom is a side."""

    def __init__(self, course: Course) -> None:
        super().__init__(course)
        self._map, self._sides = read_map(self.charter.chart), range(len(self.charter.sides))
        if len(self._sides) not in self._map.starts:
            numbers = " or ".join(map(str, sorted(self._map.starts)))
            raise BadInputError(f"{self._map.name} has a start for {numbers} commanders, not for {len(self._sides)}.")
        self._land, self._name = self._map.territories, self.charter.title_of
        self._holders = dict(self._map.starts[len(self._sides)])
        self._attacks: dict[str, Attack] = {}
        """Those that are declared and not yet settled, by their targets."""
        rounds = f"{self._map.rounds} round{'s' * (self._map.rounds > 1)}"
        self._terms = ruling(f"Whoever holds most territories after {rounds} wins, and most assets settle a tie")

    def play(self) -> Verdict:
        """So many rounds, unless one side takes the whole map."""
        self.course.tell(self._terms)
        for number in range(1, self._map.rounds + 1):
            self._play_round(number)
            if any(len(self._held(side)) == len(self._land) for side in self._sides):
                break
        scores = [self._score(side) for side in self._sides]
        leaders = [side for side in self._sides if scores[side] == max(scores)]
        names = self.charter.names_of(tuple(map(self._commander, leaders)))
        result = f"goes to {names}" if len(leaders) == 1 else f"is a draw between {names}"
        land, assets = max(scores)
        text = f"With {land} of the {len(self._land)} territories and {assets} of the assets, the campaign {result}"
        return Verdict(leaders[0] if len(leaders) == 1 else None, ruling(text))

    def sheets(self, reader: int | None) -> list[Sheet]:  # noqa: ARG002
        """The standings, and what each territory is worth."""
        ranked = sorted(self._sides, key=self._score, reverse=True)
        standings = tuple((self._name(side), *self._score(side)) for side in ranked)
        land = tuple(
            (each.name, self._holder(id_), each.scenario.name, _worth(each)) for id_, each in self._land.items()
        )
        note = ruling("An asset helps its holder in every battle")
        return [
            Sheet("Standings", ("Commander", "Territories", "Assets"), standings, self._terms),
            Sheet("Territories", ("Territory", "Held by", "Mission", "Worth"), land, note),
        ]

    def diagram(self) -> Diagram:
        """The map, with the attacks that are under way."""
        places = (
            Place(
                id_,
                each.name,
                each.at[0] / self._map.spacing,
                each.at[1] / self._map.spacing,
                each.asset,
                self._holders.get(id_),
                is_current=id_ in self._attacks,
            )
            for id_, each in self._land.items()
        )
        routes = [Route(id_, other) for id_, each in self._land.items() for other in each.borders if id_ < other]
        routes += [Route(each.origin, each.target, is_taken=True) for each in self._attacks.values() if each.origin]
        note = "The map and all of its rules are house rules."
        return Diagram(self._map.name, tuple(places), tuple(routes), is_map=True, note=note)

    def _play_round(self, number: int) -> None:
        """Attacks are declared in turn, the weakest side's first. The battles are then fought in any order."""
        self.course.stage = f"Round {number}"
        away = self._absentees(number)
        turns = sorted(self._sides, key=lambda side: (len(self._held(side)), (side - number + 1) % len(self._sides)))
        for side in turns:
            if side not in away:
                self._declare(number, side, away)
        assets = [[self._land[id_] for id_ in self._held(side) if self._land[id_].asset_bonus] for side in self._sides]
        self.course.together(partial(self._settle, number, assets), list(self._attacks.values()))

    def _absentees(self, number: int) -> list[int]:
        if len(self._sides) == 2:
            return []
        choice = Choice(
            key=f"{number}/byes",
            prompt=house(f"Round {number}: who has a bye, and neither attacks nor is attacked"),
            options=tuple(Option(str(side), self._name(side)) for side in self._sides),
            least=0,
            most=len(self._sides) - 2,
        )
        away = [int(each) for each in self.course.ask(choice, assumed=lambda: Chosen(())).ids]
        for side in away:
            self.course.tell(ruling(f"{self._name(side)} has a bye"))
        return away

    def _declare(self, number: int, side: int, away: list[int]) -> None:
        held, name, key = self._held(side), self._name(side), f"{number}/attack/{side}"
        origins = {border: id_ for id_ in held for border in self._land[id_].borders}
        targets = [
            id_
            for id_ in self._land
            if (id_ in origins or not held) and id_ not in self._attacks and self._holders.get(id_) not in (side, *away)
        ]
        options = (*map(self._option, targets), _NO_ATTACK)
        prompt = house(f"{name}: choose a territory to attack in round {number}")
        choice = Choice(key=key, prompt=prompt, by=(self._commander(side),), options=options)
        target = self.course.choose(choice, self._likeliest(key, targets))
        if target == _NO_ATTACK.id:
            self.course.tell(f"{name} makes no attack.")
            return
        self._attacks[target] = attack = Attack(side, target, origins.get(target))
        way = f"from {self._land[attack.origin].name}" if attack.origin else house("from orbit, having no land")
        self.course.tell(f"{name} attacks {self._land[target].name} {way}.")

    def _option(self, id_: str) -> Option:
        land = self._land[id_]
        held = f"{land.scenario.name} against {self._holder(id_)}" if id_ in self._holders else "Taken with no battle"
        return Option(id_, land.name, ". ".join(filter(None, (held, _worth(land)))) + ".")

    def _likeliest(self, key: str, targets: list[str]) -> str:
        """A bot takes what is unclaimed, then an asset, and then the land of the strongest."""
        luck = dict(zip(self._land, self.course.dice(key, len(self._land), 100), strict=True))

        def appeal(id_: str) -> tuple[int, ...]:
            holder = self._holders.get(id_)
            strength = 0 if holder is None else len(self._held(holder))
            return holder is None, bool(self._land[id_].asset), strength, luck[id_]

        return max(targets, key=appeal, default=_NO_ATTACK.id)

    def _settle(self, number: int, assets: list[list[Territory]], attack: Attack) -> None:
        land, holder, name = self._land[attack.target], self._holders.get(attack.target), self._name(attack.side)
        winner: int | None = 0
        if holder is not None:
            pair = self._commander(attack.side), self._commander(holder)
            arrange = partial(self._arrange, land, (attack.side, holder), assets)
            key = f"{number}/{attack.target}/{attack.side}v{holder}"
            winner = duel(self.course, key, pair, arrange, f", for {land.name}")
        if winner == 0:
            self._holders[attack.target] = attack.side
        deed = f"takes {land.name}{' unopposed' * (holder is None)}" if winner == 0 else f"fails to take {land.name}"
        self.course.tell(ruling(f"{name} {deed}"))
        del self._attacks[attack.target]

    def _arrange(self, land: Territory, sides: tuple[int, int], assets: list[list[Territory]]) -> Bout:
        attacker, holder = map(self._name, sides)
        notes = [ruling(f"{attacker} takes {land.name} with a win. Otherwise {holder} keeps it")]
        notes += [
            ruling(f"{self._name(side)} has the {each.asset} of {each.name}: {in_words(each.asset_bonus)}")
            for side in sides
            for each in assets[side]
        ]
        extras = [[each.asset_bonus for each in assets[side]] for side in sides]
        return land.scenario.bout("battle", 0, (*notes, self._terms), extras)

    def _held(self, side: int) -> list[str]:
        return [id_ for id_ in self._land if self._holders.get(id_) == side]

    def _score(self, side: int) -> tuple[int, int]:
        held = self._held(side)
        return len(held), sum(bool(self._land[id_].asset) for id_ in held)

    def _holder(self, id_: str) -> str:
        return self._name(self._holders[id_]) if id_ in self._holders else _UNCLAIMED

    def _commander(self, side: int) -> int:
        return self.charter.team(side)[0]


def _worth(land: Territory) -> str:
    """Its asset, and what either side has in a battle for it."""
    asset = ": ".join(filter(None, (land.asset, in_words(land.asset_bonus))))
    bonuses = zip(("Its attacker", "Its defender"), land.scenario.bonuses, strict=True)
    return ". ".join(filter(None, (asset, *(f"{who} has {in_words(bonus)}" for who, bonus in bonuses if bonus))))


MAP = Kind(
    id="map",
    name="Map campaign",
    summary="Two to six Warhammer 40,000 commanders attack across borders for territory and assets. All house rules.",
    ruleset=RULESET.id,
    system=MapCampaign,
    most_sides=MOST_COMMANDERS,
    starters=STARTERS * 2,
    chart=chart("map", read_map),
)
