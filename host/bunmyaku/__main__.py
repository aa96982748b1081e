"""`python -m bunmyaku` is the `bunmyaku` command."""

from bunmyaku.cli.main import main

if __name__ == "__main__":
    main()
