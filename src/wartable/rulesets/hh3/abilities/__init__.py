"""The procedures that special rules trigger. Every module here is imported when a battle is mustered."""
