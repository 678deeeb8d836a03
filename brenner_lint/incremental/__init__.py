"""What depends on what, and the results of earlier runs."""
