"""Loans and the lending policy."""
