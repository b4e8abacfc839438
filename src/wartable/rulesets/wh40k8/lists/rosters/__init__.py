"""From a roster's tree of selections to an army."""
