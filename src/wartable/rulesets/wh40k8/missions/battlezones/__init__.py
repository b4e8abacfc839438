"""The battlezones."""
