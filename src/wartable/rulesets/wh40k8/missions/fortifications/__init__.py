"""The buildings that Planetstrike and Stronghold Assault give their Defender."""
