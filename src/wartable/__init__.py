"""A referee, opponent and analyst for miniatures wargames."""
