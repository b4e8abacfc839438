"""The Onslaught campaign of Horus Heresy 2nd edition, and its form for the Siege of Cthonia."""
