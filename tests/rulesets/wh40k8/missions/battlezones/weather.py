"""Scenes in a battlezone."""

from tests.rulesets.wh40k8.scene import OPEN_PLAY
from wartable.rulesets.wh40k8.missions.battlezones.catalogue import BATTLEZONES


def under(scene, battlezone, ours, theirs, mission=OPEN_PLAY, **options):
    """Player 0's first turn. Each side is its units, each with the point from which it is lined up, if any."""
    mission = BATTLEZONES[battlezone].over(mission)
    pieces = scene.muster([sheet for sheet, _ in ours], [sheet for sheet, _ in theirs], mission=mission, **options)
    for step in mission.set_up:
        step(scene.battle)
    for piece, (_, point) in zip(pieces, [*ours, *theirs], strict=True):
        if point:
            scene.line_up(piece, *point)
    scene.run(mission.before_round(scene.battle))
    return pieces
