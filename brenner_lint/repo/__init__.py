"""What rules may know of the repository beyond their own document."""
