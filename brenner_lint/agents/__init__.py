"""For coding agents: their instructions, and a Model Context Protocol server."""
