"""Army lists as data, and the files that they come from. What the values mean is each ruleset's business."""
