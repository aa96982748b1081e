"""Word sense disambiguation: one file per classifier. Knows nothing of SQL or JSON."""
