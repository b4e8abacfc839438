"""The checks of the Apex Missions, written out apart from the missions that are played."""
