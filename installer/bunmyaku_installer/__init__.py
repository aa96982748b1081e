"""Connecting the host to browsers, checking that connection, and undoing it."""
