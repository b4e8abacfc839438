"""Pages for a browser. They know no rule."""
