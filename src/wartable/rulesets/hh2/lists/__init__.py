"""Army lists for this edition: their values, their rosters, and the starter armies."""
