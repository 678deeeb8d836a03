"""What git, pre-commit and GitHub tell a hook, as requests to the engine; and setting hooks up."""
