"""Everything that happens in a battle. Records hold these: add kinds, or fields with defaults, and change none."""

from typing import TypeAlias

from msgspec import Struct

from wartable.engine.cards import ModelCard, UnitCard
from wartable.engine.picture import Overlay
from wartable.engine.state import Outcome, Token
from wartable.table.marching import Steps
from wartable.table.measure import Outline, Point, Position
from wartable.table.terrain import Terrain
from wartable.table.zones import Zone


class _Event(Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="event", tag=True):
    rule: str = ""
    """The name of the rule behind it."""
    seen_by: tuple[int, ...] | None = None
    """The players who may know of it; None for everyone."""


class Mustered(_Event, frozen=True):
    """The first event of every battle."""

    mission: str
    """The mission's full name."""
    units: tuple[UnitCard, ...]
    models: tuple[ModelCard, ...]
    unapplied: tuple[str, ...] = ()
    """The rules of the armies and the mission that have no effect, or not all of theirs."""


class RoundBegan(_Event, frozen=True):
    """A round begins, in which each player takes a turn."""

    round: int


class PhaseBegan(_Event, frozen=True):
    """A phase of a player's turn begins. All of the set-up is the phase 'deployment' of round 0."""

    round: int
    player: int
    phase: str


class PhaseEnded(_Event, frozen=True):
    """The phase ends, with everything that happens at its end."""

    is_last: bool = False
    """Whether what follows is to be told as the end of the turn."""


class ZonesDrawn(_Event, frozen=True):
    """The deployment map is settled."""

    map: str
    zones: tuple[Zone, ...]


class ZoneClaimed(_Event, frozen=True):
    """A player has one of the zones."""

    player: int
    zone: int


class ZoneExtended(_Event, frozen=True):
    """A player's zone grows, and has a new outline. Another event tells of it."""

    player: int
    zone: int
    outline: Outline


class MarkerPlaced(_Event, frozen=True):
    """An Objective marker is placed, or moved."""

    marker: int
    point: Point
    player: int | None = None
    value: int = 0
    """The Victory points that it is worth, in a ruleset whose markers each have their own value."""


class MarkerRemoved(_Event, frozen=True):
    """An Objective marker leaves the table."""

    marker: int


class MarkersHeld(_Event, frozen=True):
    """Control of the markers is judged: each marker that is held, with its player."""

    holders: tuple[tuple[int, int], ...]


class GroundMarked(_Event, frozen=True):
    """A rule draws some areas on the table, in place of any that it drew before. Another event tells of it."""

    areas: tuple[Overlay, ...]


class TokenPlaced(_Event, frozen=True):
    """A named spot is marked on the table."""

    name: str
    token: Token
    player: int | None = None


class TokenRemoved(_Event, frozen=True):
    """A token leaves the table."""

    name: str
    fate: str
    """What it now is, such as 'Sealed'."""


class Deployed(_Event, frozen=True):
    """A unit is set down. Each step's path is the one position."""

    unit: int
    steps: Steps


class Moved(_Event, frozen=True):
    """Models of a unit move, in the order given. `rule` names the kind of move."""

    unit: int
    steps: Steps
    allowance: float
    """The furthest that any of them was allowed to go."""
    target: int | None = None
    """The unit that it moved towards or away from."""
    inches: float | None = None
    """How far the furthest went, where the ruleset does not count its climbing inch for inch."""
    pauses: bool = False
    """Whether the last of the models is only part of the way, and the move goes on in a later event."""


class Withdrawn(_Event, frozen=True):
    """A unit is off the table without being destroyed: inside a model that carries it, in reserve, or gone."""

    unit: int
    model: int | None = None
    """The model that carries it."""
    for_good: bool = False
    """Whether it has left the battle."""


class Joined(_Event, frozen=True):
    """A unit's models become part of another unit, `target`."""

    unit: int
    target: int


class Parted(_Event, frozen=True):
    """A unit's models leave the unit that they had joined, `target`."""

    unit: int
    target: int


class TerrainAdded(_Event, frozen=True):
    """A piece of terrain appears, such as a wreck."""

    number: int
    terrain: Terrain


class TerrainRemoved(_Event, frozen=True):
    """A piece of terrain that was added is gone again."""

    number: int


class TerrainAltered(_Event, frozen=True):
    """One of the table's own pieces becomes another, as when a door is opened."""

    piece: int
    terrain: Terrain
    change: str
    """What happens, as it reads after 'the': 'door opens'. Empty if another event has told of it."""
    unit: int | None = None
    """The unit that brings it about."""


class Rolled(_Event, frozen=True):
    """Dice are thrown, either each against `need`, giving `passed`, or together, giving `total`."""

    purpose: str
    """What the dice are for: 'hit', 'wound', 'save', 'charge'."""
    player: int
    faces: tuple[int, ...]
    """Their natural values as first thrown."""
    unit: int | None = None
    model: int | None = None
    need: int | None = None
    modifier: int = 0
    passed: int | None = None
    total: int | None = None
    """With the modifier, and within any limits."""
    rerolls: tuple[tuple[int, int], ...] = ()
    """For each die thrown again, its index and its new face."""
    reroll_rule: str = ""
    because: tuple[str, ...] = ()
    """The other rules that shaped the roll."""
    as_d3: bool = False
    """Whether each face counts for half, rounding up."""


class Tested(_Event, frozen=True):
    """A unit tests against a characteristic. `rule` names the test. With no dice, the result was automatic."""

    unit: int
    passed: bool
    faces: tuple[int, ...] = ()
    against: int | None = None
    because: tuple[str, ...] = ()


class Declared(_Event, frozen=True):
    """A unit declares an action against others, such as 'shooting' or 'charge'. The first target is the main one."""

    action: str
    unit: int
    targets: tuple[int, ...]
    inches: float


class Reacted(_Event, frozen=True):
    """A unit interrupts another's action. `rule` names the Reaction."""

    unit: int
    against: int


class CombatBegan(_Event, frozen=True):
    """Units fight one close combat."""

    units: tuple[int, ...]


class WeaponUsed(_Event, frozen=True):
    """Models attack with one weapon; its dice follow."""

    unit: int
    target: int
    weapon: str
    models: tuple[int, ...]
    attacks: int
    melee: bool = False
    because: tuple[str, ...] = ()


class AreaCovered(_Event, frozen=True):
    """A blast marker (`centre` and `diameter`) or a template (`outline`) comes to rest over some models."""

    model: int
    """Who fired it."""
    models: tuple[int, ...]
    centre: Point | None = None
    diameter: float = 0.0
    aimed_at: Point | None = None
    """Where a marker was before it scattered."""
    outline: Outline = ()


class Wounded(_Event, frozen=True):
    """A model loses Wounds."""

    model: int
    lost: int
    left: int
    by: int | None = None
    """The unit that did it."""
    part: str = ""
    """The part that loses them, if the model has parts. `left` is still of the whole model."""


class Healed(_Event, frozen=True):
    """A model regains Wounds."""

    model: int
    gained: int
    left: int
    part: str = ""


class ShieldsChanged(_Event, frozen=True):
    """Some of a model's shields collapse, if `change` is negative, or are restored."""

    model: int
    change: int
    left: int


class Slain(_Event, frozen=True):
    """A model is removed as a casualty."""

    model: int
    by: int | None = None
    """The unit that removed it without wounding it."""


class Destroyed(_Event, frozen=True):
    """A unit has lost its last model."""

    unit: int


class StatusChanged(_Event, frozen=True):
    """A status that players can see begins or ends, on a unit or on the whole battle."""

    status: str
    on: bool
    unit: int | None = None
    model: int | None = None
    """The one model of the unit that has it, if not all do."""
    quiet: bool = False
    """Whether a report leaves it out, since the events beside it say as much."""


class Spent(_Event, frozen=True):
    """A player pays for what `rule` names, from a store such as their Command Points."""

    player: int
    points: int
    left: int
    currency: str = "CP"
    on_a_roll: bool = False
    """Whether it is for the dice that are told of next."""


class Gained(_Event, frozen=True):
    """A player's store, such as their Reinforcement Points, grows; or it shrinks, with nothing bought."""

    player: int
    points: int
    left: int
    currency: str


class Scored(_Event, frozen=True):
    """A player scores Victory points. `rule` names the objective."""

    player: int
    points: int
    markers: tuple[int, ...] = ()
    units: tuple[int, ...] = ()
    """The units that earned them, in equal shares."""


class Noted(_Event, frozen=True):
    """A result that needs no kind of its own, as a sentence that goes on from the unit's or the player's name."""

    text: str
    unit: int | None = None
    player: int | None = None
    opens: bool = False
    """Whether it begins an action of its own, and is no part of the one before."""
    changes_sides: bool = False
    """Whether the unit is the player's from now on."""


class NotApplied(_Event, frozen=True):
    """`rule` might be expected to apply here, and does not."""

    why: str
    unit: int | None = None


class Restarted(_Event, frozen=True):
    """A saved activation played out differently under newer rules, and starts again. These are its old events."""

    abandoned: "tuple[Event, ...]"


class Intervened(_Event, frozen=True):
    """The players agree to an umpire action that one of them asked for. Its effects follow, under the same rule."""

    player: int
    why: str = ""


class Rearranged(_Event, frozen=True):
    """Models are picked up and put down. Each step's path is the one position."""

    steps: Steps


class Restored(_Event, frozen=True):
    """A casualty is back in a unit and on the table, with all its Wounds."""

    model: int
    unit: int
    position: Position


class Returned(_Event, frozen=True):
    """A destroyed unit has all its models again, unhurt. It is not yet on the table."""

    unit: int


class Conceded(_Event, frozen=True):
    """A player gives up."""

    player: int


class Ended(_Event, frozen=True):
    """The last event of a finished battle."""

    outcome: Outcome


Event: TypeAlias = (
    Mustered
    | RoundBegan
    | PhaseBegan
    | PhaseEnded
    | ZonesDrawn
    | ZoneClaimed
    | ZoneExtended
    | MarkerPlaced
    | MarkerRemoved
    | MarkersHeld
    | GroundMarked
    | TokenPlaced
    | TokenRemoved
    | Deployed
    | Moved
    | Withdrawn
    | Joined
    | Parted
    | TerrainAdded
    | TerrainRemoved
    | TerrainAltered
    | Rolled
    | Tested
    | Declared
    | Reacted
    | CombatBegan
    | WeaponUsed
    | AreaCovered
    | Wounded
    | Healed
    | ShieldsChanged
    | Slain
    | Destroyed
    | StatusChanged
    | Spent
    | Gained
    | Scored
    | Noted
    | NotApplied
    | Restarted
    | Intervened
    | Rearranged
    | Restored
    | Returned
    | Conceded
    | Ended
)
