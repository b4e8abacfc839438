"""The parts that narrative missions share."""
