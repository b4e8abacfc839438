"""Tactical Objectives: the cards, the hands, and what missions do with them."""
