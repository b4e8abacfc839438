"""The names of rules as records have them."""

MOVEMENT, RUSH, EMBARKING = "Movement", "Rush", "Embarking"
REPOSITION, EVADE, FALL_BACK = "Reposition", "Evade", "Fall Back"
SET_UP_MOVE, CHARGE_MOVE, PILE_IN, RETURN = "Set-up Move", "Charge Move", "Pile-in", "Return from the Challenge"
PURSUE, DISENGAGE, CONSOLIDATE = "Pursue", "Disengage", "Consolidate"
TRAMPLING, DRILL, BUILDINGS = "Trampling", "Seismic Macro-drill", "Buildings"
SHOVES = TRAMPLING, DRILL
"""The moves by which models get out from under something."""

DEPLOYMENT, INFILTRATE, RESERVES = "Deployment", "Infiltrate", "Reserves"
REGROUPING = "Regrouping in Reserves"
MOVING_ON, OUTFLANK, DEEP_STRIKE = "Entering from Reserves", "Outflank", "Deep Strike"
STRAFING_RUN, EXTRACTION, AIR_PATROL = "Strafing Run", "Extraction Mission", "Combat Air Patrol"
FLIGHTS = "Drop Mission", EXTRACTION, "Strike Mission", STRAFING_RUN, AIR_PATROL
ARRIVALS = MOVING_ON, OUTFLANK, DEEP_STRIKE, *FLIGHTS

DISEMBARKING, EMERGENCY, DRILL_BAY = "Disembarking", "Emergency Disembarkation", "Macro-drill Transport Bay"
WAYS_OUT = DISEMBARKING, EMERGENCY, DRILL_BAY, BUILDINGS

SHOOTING, VOLLEY, GUN_DOWN, CHARGE = "Shooting Attack", "Volley Attack", "Gun Down", "Declare Charge"
RETURN_FIRE, OVERWATCH, INTERCEPT = "Return Fire", "Overwatch", "Intercept"
DEATH_OR_GLORY, HEROIC_INTERVENTION = "Death or Glory", "Heroic Intervention"
EXPLODES = "Explodes"
