"""The narrative missions' maps, one TOML file each."""
