"""The Core Missions, and the parts that they are composed of."""
