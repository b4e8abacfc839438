"""What rules do, as data: conditions, effects, and an attack as the dice and the odds read it."""
