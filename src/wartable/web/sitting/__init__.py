"""One game in play, with its people and its bots. It knows no rule and no transport."""
