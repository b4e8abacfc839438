"""All that is settled before a campaign starts. It is stored, so add fields with defaults and change none."""

from msgspec import Struct

from wartable.armies.army import Army

ORGANISER = -1
"""In place of a commander's number: whoever runs the campaign. They may correct entries, and see no secrets."""


class Commander(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A player in a campaign."""

    name: str
    side: int
    bot: str | None = None
    """The bot that makes all their choices, if they are not a person."""
    army: Army | None = None
    """Their usual list. Battles at a real table need none, and any other battle can use a starter."""
    own_dice: bool = False
    """Whether they throw the campaign's dice themselves and type them in."""


class Charter(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A campaign's ingredients. Commanders and sides are numbered by their order here."""

    name: str
    kind: str
    seed: int
    """It decides every die that is not typed in, so nobody is shown it."""
    sides: tuple[str, ...]
    commanders: tuple[Commander, ...]
    points: int | None = None
    options: tuple[str, ...] = ()
    """The ids of the optional rules in force."""
    chart: str = ""
    """The text of the tree, the matrix or the map that it is fought over."""
    house_rules: tuple[tuple[str, str], ...] = ()
    """For each file of house rules that it uses, its name and its data as JSON."""

    def team(self, side: int) -> tuple[int, ...]:
        """The commanders on a side."""
        return tuple(number for number, each in enumerate(self.commanders) if each.side == side)

    def name_of(self, commander: int) -> str:
        """What a commander, or the organiser, is called."""
        return "The organiser" if commander == ORGANISER else self.commanders[commander].name

    def names_of(self, commanders: tuple[int, ...]) -> str:
        """Several commanders, as a sentence lists them."""
        *most, last = map(self.name_of, commanders or (ORGANISER,))
        return f"{', '.join(most)} and {last}" if most else last

    def title_of(self, side: int) -> str:
        """A side's commander if it has only one, and otherwise its own name."""
        team = self.team(side)
        return self.name_of(team[0]) if len(team) == 1 else self.sides[side]
