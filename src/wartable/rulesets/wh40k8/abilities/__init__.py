"""The procedures that abilities run at timing points."""
