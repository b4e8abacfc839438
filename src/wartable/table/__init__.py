"""The battlefield as geometry, in inches: footprints, terrain, sight, paths and templates. It knows no rule."""
