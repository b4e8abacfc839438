"""What events call moves, arrivals and Reactions, written out apart from the rules that are played."""

WALK, RUN, FLAT_OUT, JET = "Movement", "Running", "Flat-out", "Jet Pack"
RAM, ZOOM = "Ramming", "Zooming"
FALL_BACK, REGROUPING, HIT_AND_RUN = "Fall Back", "Regrouping", "Hit & Run"
CHARGE, SURGE = "Charge Move", "Surge Move"
PILE_IN, CONSOLIDATION, CHALLENGE = "Pile-in", "Consolidation", "Challenges"

EMBARKING, DISEMBARKING, BAILING_OUT = "Embarking", "Disembarking", "Emergency Disembarkation"
EVACUATION = "Destroyed Transports"
BATTLEMENTS, DEFENCE_LINE = "Battlements", "Defence Line"
WORKS = BATTLEMENTS, DEFENCE_LINE
CLAIMING, COLLAPSE = "Claiming Fortifications", "Total Collapse"
WAYS_OUT = DISEMBARKING, BAILING_OUT, EVACUATION, BATTLEMENTS
GRAV_MINES = "Grav-mines"
WRECKED, CRASH = "Wrecked", "Crash and Burn"

DEPLOYMENT, INFILTRATE, SCOUT, RETINUE = "Deployment", "Infiltrate", "Scout", "Retinue"
MOVING_ON, FLANKING = "Arriving from Reserve", "Flanking Assault"
DEEP_STRIKE, DROP_POD, SUBTERRANEAN = "Deep Strike Assault", "Drop Pod Assault", "Subterranean Assault"
ONGOING_RESERVES = "Ongoing Reserves"
REINFORCEMENTS, COUNTER_ASSAULT, TUNNEL = "Reinforcements", "Counter Assault", "Subterranean Tunnel"
NEXUS, WALL = "Underworld Nexus", "A Claim Marked in Stone"
ARRIVALS = MOVING_ON, NEXUS, FLANKING, DEEP_STRIKE, DROP_POD, SUBTERRANEAN, REINFORCEMENTS, COUNTER_ASSAULT, TUNNEL

FORCED_MARCH, FIRST_CUT, PERFECT_GROUND = "Forced March", "The First Cut", "The Perfect Ground"
LIGHTNING_STRIKE, NO_SURRENDER = "Lightning Strike", "No Surrender"
RENEWED_ZEAL, REMEMBRANCER_CORPS = "Renewed Zeal", "Remembrancer Corps"

ADVANCE, WITHDRAW, RETURN_FIRE, EVADE = "Advance", "Withdraw", "Return Fire", "Evade"
OVERWATCH, HOLD_THE_LINE, INTERCEPTOR = "Overwatch", "Hold the Line", "Interceptor"
SUPPRESS, DISPLACE, BRACE = "Suppress", "Displace", "Brace"
DISPLACEMENT, DEATH_OR_GLORY = "Tactical Displacement", "Death or Glory"
