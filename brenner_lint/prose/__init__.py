"""What a reader sees in a file, whatever its type. Documents and copies share these readers."""
