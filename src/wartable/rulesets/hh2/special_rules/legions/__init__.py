"""The rules of the eighteen Space Marine Legions."""
