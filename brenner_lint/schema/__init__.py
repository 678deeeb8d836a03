"""JSON Schema: validation, located messages, and loading schemas from files."""
