"""The Core Missions and the Engine Kill Missions."""
