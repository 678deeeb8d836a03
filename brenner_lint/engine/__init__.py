"""Chooses the files, runs the rules on them, and gathers what they find."""
