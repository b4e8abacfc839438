"""`python -m wartable`, the same as the `wartable` command."""

from wartable.cli.main import main

if __name__ == "__main__":
    main()
