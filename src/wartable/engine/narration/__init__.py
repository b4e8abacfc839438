"""A battle's events as a readable report, in lines that the terminal and the page share. It knows no rule."""
