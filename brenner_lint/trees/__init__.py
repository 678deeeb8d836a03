"""Where files come from: the work tree, the git index, a commit, or buffers laid over one."""
