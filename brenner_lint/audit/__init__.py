"""What a piece of research rests on, for a reader."""
