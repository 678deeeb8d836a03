"""Finds quotations, and the citations that each is attributed to."""
