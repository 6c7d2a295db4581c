"""Checks that what is stored is whole. They only read, and take no lock."""
