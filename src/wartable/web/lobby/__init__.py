"""Every page but the battle's own: starting a battle, armies, tables, saved games and odds."""
