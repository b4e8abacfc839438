"""Open play, Eternal War and Maelstrom of War."""
