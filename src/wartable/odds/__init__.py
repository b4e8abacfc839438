"""The likely outcome of an attack, from the same data that the dice read."""
