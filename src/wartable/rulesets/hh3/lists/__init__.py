"""Army lists: army files, rosters, the Legio Titanicus list and the rules for choosing an army."""
