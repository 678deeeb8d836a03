"""What a document says: its citations, its quotations and its claims, and what they lead to."""
