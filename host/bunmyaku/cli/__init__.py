"""The `bunmyaku` command: one module for each subcommand."""
