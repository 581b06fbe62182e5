"""Loans in an SQLite file."""
