"""Citations by author and year: finding them in prose, and the references that they fit."""
