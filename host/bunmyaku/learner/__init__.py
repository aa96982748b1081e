"""The reader's own data: corrections, saved senses, and their way to Anki."""
