"""The facts, Reactions and procedures that the Legions' rules name."""
