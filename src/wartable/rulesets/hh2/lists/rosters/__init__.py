"""Making sense of the tree of selections in a roster for this edition."""
