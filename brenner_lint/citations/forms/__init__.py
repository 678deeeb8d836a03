"""One module for each way to cite."""
