"""The words in which the Psychic Disciplines speak to the procedures that manifest them."""

DISCIPLINES = ("Biomancy", "Pyromancy", "Telekinesis", "Divination", "Telepathy", "Thaumaturgy")
