"""The battlefield roles that units are bought in."""

RETINUE, DEDICATED_TRANSPORT = "Retinue", "Dedicated Transport"
