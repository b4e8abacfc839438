"""A tree campaign: the result of each battle decides which is fought next."""

from functools import partial
from statistics import fmean

from wartable.campaigns.charts.reading import chart
from wartable.campaigns.charts.scenarios import RULESET, STARTERS
from wartable.campaigns.charts.tree_file import SIDES, Fork, read_tree
from wartable.campaigns.course import Course
from wartable.campaigns.displays import Diagram, Place, Route, Sheet
from wartable.campaigns.duels import Bout, duel, house, rivals, ruling
from wartable.campaigns.system import Kind, System, Verdict


class TreeCampaign(System):
    """For an Attacker and a Defender."""

    def __init__(self, course: Course) -> None:
        super().__init__(course)
        self._tree = read_tree(self.charter.chart)
        self._current: str | None = next(iter(self._tree.forks))
        self._winners: dict[str, int] = {}
        """The side that won each battle on the path so far."""
        draws = ruling(f"A draw counts as a win for the {SIDES[self._tree.draws_go_to]}")
        self._customs = f"{ruling('Each side keeps its role unless a battle says otherwise')} {draws}"

    def play(self) -> Verdict:
        """Down the tree, until a win has no branch."""
        self.course.tell(self._customs)
        while (id_ := self._current) is not None:
            self._winners[id_] = side = self._fight(id_)
            self._current = self._tree.forks[id_].branches[side]
        return Verdict(side, f"The last battle, and the campaign, go to {self.charter.title_of(side)}.")

    def sheets(self, reader: int | None) -> list[Sheet]:  # noqa: ARG002
        """The path so far."""
        path = {id_: self.charter.title_of(side) for id_, side in self._winners.items()}
        path |= {self._current: "To be fought"} if self._current else {}
        forks = self._tree.forks
        rows = tuple((forks[id_].name, _mission(forks[id_]), result) for id_, result in path.items())
        return [Sheet("Battles", ("Battle", "Mission", "Goes to"), rows, self._customs)]

    def diagram(self) -> Diagram:
        """The whole tree, from the top down."""
        forks, across = self._tree.forks, self._across()
        places = (
            Place(
                id_,
                fork.name,
                across[id_],
                self._tree.tiers[id_],
                _mission(fork),
                self._winners.get(id_),
                is_current=id_ == self._current,
            )
            for id_, fork in forks.items()
        )
        routes = (route for id_ in forks for route in self._routes(id_))
        note = f"A win with no branch below it wins the campaign. {self._customs}"
        return Diagram(self._tree.name, tuple(places), tuple(routes), note=note)

    def _fight(self, id_: str) -> int:
        fork, number = self._tree.forks[id_], len(self._winners) + 1
        self.course.stage = f"Battle {number}"
        self.course.tell(_announced(f"{fork.name}: the mission is", fork))
        side = duel(self.course, f"{number}/{id_}", rivals(self.course), partial(self._arrange, fork))
        if side is None:
            side = self._tree.draws_go_to
            self.course.tell(ruling(f"The draw counts as a win for {self.charter.title_of(side)}"))
        return side

    def _arrange(self, fork: Fork) -> Bout:
        stakes = (
            f"If {self.charter.title_of(side)} wins, "
            + (_announced("the next mission is", self._tree.forks[sequel]) if sequel else "they win the campaign.")
            for side, sequel in enumerate(fork.branches)
        )
        notes = _announced(f"{fork.name}: the mission is", fork), *stakes, self._customs
        return fork.scenario.bout("battle", int(fork.roles_reversed), notes)

    def _routes(self, id_: str) -> list[Route]:
        fork, winner = self._tree.forks[id_], self._winners.get(id_)
        if fork.branches[0] and fork.branches[0] == fork.branches[1]:
            return [Route(id_, fork.branches[0], "Either wins", is_taken=winner is not None)]
        return [
            Route(id_, sequel, f"{SIDES[side]} wins", is_taken=side == winner)
            for side, sequel in enumerate(fork.branches)
            if sequel
        ]

    def _across(self) -> dict[str, float]:
        """Each tier is centred, and in the order of the branches that lead to it."""
        forks, tiers = self._tree.forks, self._tree.tiers
        across: dict[str, float] = {next(iter(forks)): 0}

        def pull(id_: str) -> float:
            return fmean(
                x + side / 2 for each, x in across.items() for side in (0, 1) if forks[each].branches[side] == id_
            )

        for tier in range(1, max(tiers.values()) + 1):
            row = sorted((id_ for id_ in forks if tiers[id_] == tier), key=pull)
            across |= {id_: place - (len(row) - 1) / 2 for place, id_ in enumerate(row)}
        return across


def _mission(fork: Fork) -> str:
    return house(fork.mission, from_the_book=fork.from_the_book)


def _announced(opening: str, fork: Fork) -> str:
    return ruling(f"{opening} {fork.mission}", from_the_book=fork.from_the_book)


TREE = Kind(
    id="tree",
    name="Tree campaign",
    summary="Warhammer 40,000 battles for two. Each result decides the next mission, and the last wins the campaign.",
    ruleset=RULESET.id,
    system=TreeCampaign,
    sides=SIDES,
    starters=STARTERS[:2],
    chart=chart("tree", read_tree),
)
