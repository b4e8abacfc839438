"""What the audit expects of each Apex Mission."""

from wartable.rulesets.hh2.audit.apex.arrivals import AshesReserves, PyreReserves
from wartable.rulesets.hh2.audit.apex.deployment import AshesDeployment, PyreDeployment
from wartable.rulesets.hh2.audit.apex.pieces import GravMines, Hulks, Pieces
from wartable.rulesets.hh2.audit.apex.scoring import AshesScoring, PyreScoring
from wartable.rulesets.hh2.audit.conduct import Conduct
from wartable.rulesets.hh2.audit.markers import Markers

_FURTHER_TURNS = range(1, 4), range(1, 3)

APEX_CONDUCTS = {
    "pyre-of-ambition": Conduct(
        (PyreDeployment, PyreReserves, Markers, Pieces, GravMines, Hulks, PyreScoring),
        _FURTHER_TURNS,
        sudden_death=False,
    ),
    "ashes-of-victory": Conduct(
        (AshesDeployment, AshesReserves, Markers, Pieces, AshesScoring), _FURTHER_TURNS, sudden_death=False
    ),
}
