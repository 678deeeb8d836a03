"""Word files, as manuscripts and as copies of sources."""
