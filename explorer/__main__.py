"""`python -m explorer` is the `normball` command."""

from explorer.cli import main

if __name__ == "__main__":
    main()
