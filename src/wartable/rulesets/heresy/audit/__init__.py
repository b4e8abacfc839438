"""What the audits of both editions have alike."""
