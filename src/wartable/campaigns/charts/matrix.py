"""A matrix campaign: both Warlords choose a strategy in secret, and the two together give the mission."""

from functools import partial

from wartable.campaigns.charts.matrix_file import Attacker, Cell, read_matrix
from wartable.campaigns.charts.reading import chart
from wartable.campaigns.charts.scenarios import RULESET, STARTERS, in_words
from wartable.campaigns.course import Course
from wartable.campaigns.displays import Sheet
from wartable.campaigns.duels import Bout, Series, house, rivals, ruling
from wartable.campaigns.questions import Choice, Option
from wartable.campaigns.system import Kind, System, Verdict

_LETTERS = Attacker.A, Attacker.B


class MatrixCampaign(System):
    """For Warlord A and Warlord B."""

    def __init__(self, course: Course) -> None:
        super().__init__(course)
        self._matrix, self._pair = read_matrix(self.charter.chart), rivals(course)
        self._series = Series(course, self._matrix.battles)
        self._revealed: tuple[str, str] | None = None
        """The latest strategies that both have chosen."""

    def play(self) -> Verdict:
        """The same matrix serves for every battle."""
        self.course.tell(self._series.terms)
        for number in range(1, self._matrix.battles + 1):
            self._series.fight(number, partial(self._arrange, number))
        return self._series.verdict()

    def sheets(self, reader: int | None) -> list[Sheet]:  # noqa: ARG002
        """The standings, and the matrix."""
        matrix, title = self._matrix, self.charter.title_of
        names, ids = matrix.strategies, list(matrix.strategies)
        rows = tuple((f"B: {names[b]}", *(_described(matrix.cells[a, b]) for a in ids)) for b in ids)
        note = f"A is {title(0)}, and B is {title(1)}." + " The marked cell is the latest." * bool(self._revealed)
        marked = ((ids.index(self._revealed[1]), ids.index(self._revealed[0]) + 1),) if self._revealed else ()
        columns = "Strategy", *(f"A: {names[a]}" for a in ids)
        heading = house(matrix.name, from_the_book=matrix.from_the_book)
        return [self._series.sheet(), Sheet(heading, columns, rows, note, marked=marked)]

    def _arrange(self, number: int) -> Bout:
        a, b = self.course.together(partial(self._choose, number), range(2))
        self._revealed, matrix, title = (a, b), self._matrix, self.charter.title_of
        cell = matrix.cells[a, b]
        chosen = f"{title(0)} chose {matrix.strategies[a]} and {title(1)} chose {matrix.strategies[b]}"
        told = ruling(f"{chosen}: {cell.scenario.name}", from_the_book=matrix.from_the_book)
        self.course.tell(told)
        attacker = self._attacker(f"{number}/attacker", cell)
        if attacker is not None:
            self.course.tell(f"{title(attacker)} is the Attacker.")
        return cell.scenario.bout(f"{a}/{b}", attacker, (told, self._series.terms))

    def _choose(self, number: int, side: int) -> str:
        options = (Option(id_, name, self._prospects(id_, side)) for id_, name in self._matrix.strategies.items())
        choice = Choice(
            key=f"{number}/strategy/{side}",
            prompt=f"{self.charter.title_of(side)}: choose a strategy for battle {number}",
            by=(self._pair[side],),
            is_secret=True,
            options=tuple(options),
        )
        return self.course.choose(choice)

    def _prospects(self, strategy: str, side: int) -> str:
        """What a strategy leads to against each of the opponent's."""
        cells, names = self._matrix.cells, self._matrix.strategies
        met = ((names[each], cells[(each, strategy) if side else (strategy, each)]) for each in names)
        return f"You are {_LETTERS[side]}. Against " + "; ".join(f"{name}: {_described(cell)}" for name, cell in met)

    def _attacker(self, key: str, cell: Cell) -> int | None:
        if cell.attacker is Attacker.RANDOM:
            return self.course.roll_off(key, "the attack", (self._pair[:1], self._pair[1:]))
        return None if cell.attacker is None else _LETTERS.index(cell.attacker)


def _described(cell: Cell) -> str:
    parts = [cell.scenario.name]
    if cell.attacker:
        parts.append("random Attacker" if cell.attacker is Attacker.RANDOM else f"{cell.attacker} attacks")
    bonuses = zip(_LETTERS, cell.scenario.bonuses, strict=True)
    return ", ".join(parts + [house(f"{letter} has {in_words(bonus)}") for letter, bonus in bonuses if bonus])


MATRIX = Kind(
    id="matrix",
    name="Matrix campaign",
    summary="Warhammer 40,000 battles for two, who each choose a strategy in secret to settle the next mission.",
    ruleset=RULESET.id,
    system=MatrixCampaign,
    sides=("Warlord A", "Warlord B"),
    starters=STARTERS[:2],
    chart=chart("matrix", read_matrix),
)
