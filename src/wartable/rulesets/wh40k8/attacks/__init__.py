"""The attack sequence, which is the same for shooting and close combat."""
