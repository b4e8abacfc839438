"""The Apex Missions that are fought on an open table."""
