"""The Warhammer 40,000 campaigns that are fought over a file: a tree, a matrix or a map."""
