"""The default method: one learned ranker over every (entry, sense) of every span at the pointer."""
