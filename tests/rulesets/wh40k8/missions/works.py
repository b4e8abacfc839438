"""Battles among the buildings of Planetstrike and Stronghold Assault. Player 0 attacks."""

from tests.rulesets.wh40k8.missions.staging import join
from wartable.rulesets.wh40k8.lists.datasheets import datasheets
from wartable.rulesets.wh40k8.missions.fortifications.stock import buildings
from wartable.rulesets.wh40k8.missions.sides import Side


def building(name):
    return datasheets(buildings(name))[0]


def besiege(scene, mission, attackers, defenders, markers=(), **options):
    pieces = join(scene, mission, attackers, defenders, markers, **options)
    Side.ATTACKER.appoint(scene.battle, 0)
    return pieces


def garrison(scene, house, *pieces):
    for piece in pieces:
        scene.battle.withdraw(piece.unit, rule="Embark", inside=house.models[0])


def arms(sheet):
    lines = (mode for weapon in sheet.models[0].weapons for mode in weapon.modes)
    return [
        (it.name, it.max_range, it.type, str(it.shots), str(it.strength.fixed), it.ap, str(it.damage)) for it in lines
    ]
