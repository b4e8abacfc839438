"""Makes a battle's ledger from its set-up and its events. It knows no ruleset."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from wartable.effects.vocabulary import Roll
from wartable.engine import events
from wartable.engine.events import Event
from wartable.engine.narration.names import Names
from wartable.engine.retelling import Retelling, muster_of
from wartable.engine.setup import Setup
from wartable.lab.ledger import Account, Ledger
from wartable.table.measure import Outline, Point, centre_of
from wartable.table.terrain import Kind

FRIENDLY_FIRE = "Friendly fire"
_PLACES = 3


def ledger_of(setup: Setup, history: Sequence[Event], seating: Sequence[int] | None = None) -> Ledger:
    """The ledger of a battle in which player p had army `seating[p]`."""
    books = _Books(setup, muster_of(history))
    for event in history:
        books.enter(event)
    return books.close(tuple(seating or range(len(setup.armies))))


@dataclass
class _Page:
    """What is known so far of one unit."""

    harmed_by: defaultdict[int, float] = field(default_factory=lambda: defaultdict(float))
    mishaps: Counter[str] = field(default_factory=Counter)
    taken: int = 0
    regained: int = 0
    vp: float = 0.0
    attacked: bool = False
    carried: bool = False
    joined: bool = False
    last_loss: int = 0
    fell_at: list[Point] = field(default_factory=list)


class _Attack:
    """The weapons of a unit whose wounds are allocated together, and how many each caused."""

    def __init__(self, first: events.WeaponUsed) -> None:
        self.weapons, self.wounds, self.landed = [first], [0], False

    def takes_in(self, used: events.WeaponUsed) -> bool:
        """Whether a weapon strikes with these, as those of one step of a close combat do."""
        first = self.weapons[0]
        return not self.landed and used.melee and (used.target, used.rule) == (first.target, first.rule)

    def shares(self) -> Iterable[tuple[int, float]]:
        """Each attacking model's share of the credit."""
        weights = self.wounds if any(self.wounds) else [1] * len(self.weapons)
        for used, weight in zip(self.weapons, weights, strict=True):
            yield from ((model, weight / sum(weights) / len(used.models)) for model in used.models if weight)


class _Books:
    """Follows a battle. Units and players are numbered as in its events until the books are closed."""

    def __init__(self, setup: Setup, muster: events.Mustered) -> None:
        self._setup, self._muster, self._told = setup, muster, Retelling(setup, muster)
        self._pages = [_Page() for _ in muster.units]
        self._attacks: dict[int, _Attack] = {}
        self._wrecks: dict[int, Point] = {}
        self._scores: list[list[int]] = []
        self._objectives: defaultdict[str, list[int]] = defaultdict(lambda: [0] * len(setup.armies))
        self._zones: dict[int, Outline] = {}
        self._map = ""
        self._first: int | None = None

    def enter(self, event: Event) -> None:
        """Take in the next event."""
        self._enter_attack(event)
        self._enter_harm(event)
        self._enter_mission(event)
        self._told.follow(event)

    def _enter_attack(self, event: Event) -> None:
        match event:
            case events.Rolled(unit=int(unit), passed=int(passed)) if unit in self._attacks:
                if event.purpose not in (Roll.HIT, Roll.SAVE, Roll.MITIGATION) and not self._attacks[unit].landed:
                    self._attacks[unit].wounds[-1] += passed
            case events.WeaponUsed() if event.models:
                for model in event.models:
                    self._page(model).attacked = True
                if (attack := self._attacks.get(event.unit)) and attack.takes_in(event):
                    attack.weapons.append(event)
                    attack.wounds.append(0)
                else:
                    self._attacks[event.unit] = _Attack(event)
            case events.PhaseEnded():
                self._attacks.clear()
            case events.Withdrawn(model=int(carrier)):
                self._page(carrier).carried = True
            case events.Joined():
                self._pages[event.unit].joined = True

    def _enter_harm(self, event: Event) -> None:
        match event:
            case events.Wounded():
                self._harm(event.model, event.lost, self._credit(event.by), event.rule)
            case events.Slain():
                credit = [] if event.by is None else self._members(event.by)
                self._harm(event.model, self._told.wounds[event.model], credit, event.rule)
                self._fall(event.model)
            case events.Healed():
                self._page(event.model).regained += event.gained
            case events.Restored():
                self._page(event.model).regained += self._muster.models[event.model].wounds
            case events.Returned():
                for model in self._told.mustered_in(event.unit):
                    self._page(model).regained += self._muster.models[model].wounds

    def _enter_mission(self, event: Event) -> None:
        match event:
            case events.RoundBegan() if self._told.round:
                self._scores.append(list(self._told.vp))
            case events.PhaseBegan() if event.round and self._first is None:
                self._first = event.player
            case events.Scored():
                self._objectives[event.rule][event.player] += event.points
                for unit in event.units:
                    self._pages[unit].vp += event.points / len(event.units)
            case events.ZonesDrawn():
                self._map = event.map
            case events.ZoneClaimed():
                self._zones[event.player] = self._told.zones[event.zone].outline

    def _page(self, model: int) -> _Page:
        return self._pages[self._muster.models[model].unit]

    def _credit(self, by: int | None) -> list[tuple[int, float]]:
        """The units, as listed, that share the credit for a wound that a unit causes."""
        if by is None:
            return []
        if (attack := self._attacks.get(by)) is None:
            return [(by, 1.0)]
        attack.landed = True
        return [(self._muster.models[model].unit, share) for model, share in attack.shares()]

    def _members(self, unit: int) -> list[tuple[int, float]]:
        """The units, as listed, that a unit is now made of, with their shares of its models."""
        models = self._told.living[unit]
        return [(self._muster.models[model].unit, 1 / len(models)) for model in models] or [(unit, 1.0)]

    def _harm(self, model: int, wounds: int, credit: Sequence[tuple[int, float]], rule: str) -> None:
        page, team = self._page(model), self._team(self._muster.models[model].unit)
        page.taken += wounds
        if wounds and credit and self._team(credit[0][0]) != team:
            for unit, share in credit:
                page.harmed_by[unit] += wounds * share
        elif wounds:
            page.mishaps[FRIENDLY_FIRE if credit else rule] += wounds

    def _team(self, unit: int) -> int:
        return self._setup.team(self._muster.units[unit].player)

    def _fall(self, model: int) -> None:
        """A passenger dies where its transport is, or was."""
        page, told = self._page(model), self._told
        page.last_loss = told.round
        at = model if model in told.positions else told.inside.get(told.unit_of(model), model)
        if point := told.positions[at].point if at in told.positions else self._wrecks.get(at):
            self._wrecks[model] = point
            page.fell_at.append(point)

    def close(self, seating: tuple[int, ...]) -> Ledger:
        """The ledger, with everything put in the order of the armies."""
        players = sorted(range(len(seating)), key=seating.__getitem__)
        table = self._setup.table
        zones = [self._zones[player] for player in players if player in self._zones]
        is_turned = bool(zones) and sum(centre_of(zones[0])) > (table.width + table.depth) / 2

        def seen(point: Point) -> Point:
            x, y = (table.width - point[0], table.depth - point[1]) if is_turned else point
            return round(x, 1), round(y, 1)

        return Ledger(
            mission=self._muster.mission,
            first=None if self._first is None else seating[self._first],
            scores=tuple(tuple(vp[player] for player in players) for vp in [*self._scores, self._told.vp]),
            objectives=tuple((name, tuple(vp[player] for player in players)) for name, vp in self._objectives.items()),
            units=tuple(self._accounts(seating, seen)),
            table=(table.width, table.depth),
            map=self._map,
            zones=tuple(tuple(map(seen, zone)) for zone in zones),
            unapplied=self._muster.unapplied,
            walls=tuple(tuple(map(seen, piece.outline)) for piece in table.terrain if piece.kind is Kind.WALL),
        )

    def _accounts(self, seating: tuple[int, ...], seen: Callable[[Point], Point]) -> Iterable[Account]:
        cards, names = self._muster.units, Names(self._setup, self._muster).units
        listed = (unit for unit, card in enumerate(cards) if not card.neutral)
        order = sorted(listed, key=lambda unit: seating[cards[unit].player])
        for unit in order:
            card, page = cards[unit], self._pages[unit]
            models = [model for model, each in enumerate(self._muster.models) if each.unit == unit]
            left = [self._told.wounds[model] for model in models if model not in self._told.slain]
            yield Account(
                army=seating[card.player],
                name=names[unit],
                points=card.points,
                models=len(models),
                wounds=sum(self._muster.models[model].wounds for model in models),
                models_left=len(left),
                wounds_left=sum(left),
                taken=page.taken,
                regained=page.regained,
                harmed_by=tuple(sorted((order.index(by), round(lost, _PLACES)) for by, lost in page.harmed_by.items())),
                mishaps=tuple(page.mishaps.items()),
                vp=round(page.vp, _PLACES),
                attacked=page.attacked,
                carried=page.carried,
                joined=page.joined,
                destroyed_in=None if left else page.last_loss,
                fell_at=tuple((int(x), int(y)) for x, y in map(seen, page.fell_at)),
            )
