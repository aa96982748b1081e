"""Japanese text: normalising, tokens, bunsetsu and dependencies. Knows nothing of the dictionary."""
