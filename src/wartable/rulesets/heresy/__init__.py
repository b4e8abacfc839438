"""What is the same in the 2nd and 3rd editions of the Horus Heresy. It imports neither."""
