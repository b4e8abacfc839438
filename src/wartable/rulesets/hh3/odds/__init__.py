"""The exact outcome of an attack, from the data that the dice read."""
