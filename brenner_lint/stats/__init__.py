"""The statistics that a paper reports: reading them, and working out what follows from them."""
