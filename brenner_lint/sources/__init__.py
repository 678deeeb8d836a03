"""The works that are cited: their identifiers, their copies, and what is known of them."""
