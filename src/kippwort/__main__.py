"""The entry point of `kippwort` and `python -m kippwort`."""

import sys


def main() -> None:
    """Run the command line. Ctrl-C ends it quietly even while it is still loading."""
    try:
        from kippwort.cli.app import run

        run()
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    main()
