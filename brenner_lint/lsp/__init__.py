"""The language server: the same engine, with the editor's buffers laid over the work tree."""
