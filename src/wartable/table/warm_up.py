"""Compiles every kernel, once, so that no battle or worker stops to do it."""

import sys
import zlib
from collections.abc import Callable

from wartable.table import kernels
from wartable.table.battlefield import Battlefield, Body
from wartable.table.closing import Closing, Contact
from wartable.table.coherency import Coherency
from wartable.table.crossing import terrain_entered
from wartable.table.footprints import Footprint
from wartable.table.freedom import Freedom
from wartable.table.kernels.compiler import cache_folder
from wartable.table.labyrinth import labyrinth
from wartable.table.marching import March
from wartable.table.measure import Position, rectangle
from wartable.table.pathfinding import nearest_first, spots_round
from wartable.table.placement import set_down
from wartable.table.rehearsal import Rehearsal
from wartable.table.scouting import scout
from wartable.table.sight import can_see, look
from wartable.table.terrain import Floor, Kind, Table, Terrain
from wartable.table.thickets import Obstructions


def warm_up(before_compiling: Callable[[], None] = lambda: None) -> None:
    """Call every kernel. `before_compiling` is called first if they are not cached, and so will take a while."""
    folder = cache_folder()
    done = folder / f"compiled-{_installation():08x}" if folder else None
    if done is None or not done.exists():
        before_compiling()
    _call_every_kernel()
    if done is not None:
        done.touch()


def _installation() -> int:
    """Numba compiles afresh for each of these."""
    import numba

    return zlib.crc32(ascii((kernels.__file__, sys.implementation.cache_tag, numba.__version__)).encode())


def _call_every_kernel() -> None:
    whole = rectangle(0.0, 0.0, 10.0, 10.0)
    table = Table(10.0, 10.0, (Terrain(Kind.RUINS, whole, floors=(Floor(whole, 3.0),)),))
    field = Battlefield(table, [Body(Footprint.round(1.0, 1.0), team) for team in (0, 1)])
    coherency = Coherency(2.0, 6.0)
    set_down(field, 0, [0], near=(2.0, 2.0), facing=0.0, zone=whole, freedom=Freedom(), coherency=coherency)
    field.place(0, Position(2.0, 2.0), unit=0)
    field.place(1, Position(5.0, 2.0, 3.0), unit=1)
    look(field, [0], [1])
    can_see(field, [0], [1])
    Obstructions([True, True], []).lines(field, [0], [1])
    field.distance([0], [1])
    field.distances_to((2.0, 2.0), 0.0, [1])
    field.units_near([0], 1.0)
    kernels.to_edges(field.points, field.points)
    field.gaps_along([((0.0, 0.0), (2.0, 2.0))], [0], within=1.0)
    terrain_entered(field, 0, (field.position(0),), [0])
    Rehearsal(field, 0, Freedom(closed=(0,))).follow(0, (field.position(0), Position(-1.0, 2.0)))
    nearest_first(spots_round((3.0, 3.0), (2.0, 2.0), 1.0), (3.0, 3.0))
    coherency.links(field, [0])
    scout(table, [field.position(0)], [field.position(1)], within=1.0)
    labyrinth(table, [0]).clear([(2.0, 2.0)], [(3.0, 3.0)])
    labyrinth(table, [0]).distances([(2.0, 2.0)], [(3.0, 3.0)])
    field.under_blast((2.0, 2.0), 3.0)
    Closing(March(field, [0], {0: 12.0}, Freedom(), coherency), [1], Contact()).first_contact()
