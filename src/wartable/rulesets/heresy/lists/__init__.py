"""What both editions print alike in their army lists."""
