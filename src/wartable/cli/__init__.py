"""The command line. It knows no rule."""
