"""Commands that write research files for the author: packs, local copies and set-up."""
