"""The dictionary, and the words that it offers at a position in a sentence."""
