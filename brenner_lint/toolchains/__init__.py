"""How each authoring tool gives a document its libraries. Nothing is ever run."""
