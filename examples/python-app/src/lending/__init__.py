"""Lends books, and knows when they are due."""
