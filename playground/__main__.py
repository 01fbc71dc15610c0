"""`python -m playground`, for when the `playground` command is not on the PATH."""

from playground.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
