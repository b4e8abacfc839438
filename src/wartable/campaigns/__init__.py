"""Linked battles.

All that is stored of a campaign is its charter and a journal of what people entered. Everything else is worked out from
those each time, so a correction is only one more entry.
"""
