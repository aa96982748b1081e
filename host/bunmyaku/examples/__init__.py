"""The example database: labelling sentences with senses, storing them, and choosing which to show."""
