"""The exact odds of this edition's attacks, from the data that its dice read."""
