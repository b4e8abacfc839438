"""Army lists: datasheets, rosters, Battle-forged armies and the starters."""
