"""What every ruleset runs on: state, decisions, events, views, records and mission parts."""
