"""Psykers for tests, and their phase."""

from tests.rulesets.wh40k8.troops import squad
from wartable.rulesets.wh40k8.terms import Phase


def psyker(*abilities, manifest=1, deny=1, count=1, **profile):
    rules = [f"Psyker (manifest {manifest}, deny {deny})", "Smite", *abilities]
    return squad(count, **{"name": "Librarian", "W": 4, "rules": rules} | profile)


def psychic_phase(scene):
    scene.play(Phase.PSYCHIC)


def in_a_row(scene, ours, theirs, places, **options):
    """Units in lines that run north from so many inches east of the first."""
    pieces = scene.muster(ours, theirs, **options)
    for piece, place in zip(pieces, places, strict=True):
        scene.line_up(piece, *((20 + place,) if isinstance(place, int | float) else place))
    return pieces
