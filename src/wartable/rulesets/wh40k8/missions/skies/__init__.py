"""Death from the Skies."""
