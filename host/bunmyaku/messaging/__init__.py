"""Native messaging: framing, message types and dispatch."""
