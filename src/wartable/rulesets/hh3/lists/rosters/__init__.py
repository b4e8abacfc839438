"""Reading the tree of a roster that was built from this edition's catalogues."""
