"""Checks whole columns at a time with Arrow kernels. Importing any module here loads pyarrow."""
