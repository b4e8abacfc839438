"""Zone Mortalis: battles in corridors and chambers, from The Siege of Cthonia."""
