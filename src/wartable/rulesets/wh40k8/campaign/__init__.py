"""What a campaign brings to a battle of this edition."""
