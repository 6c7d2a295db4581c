"""Telling players things: notices, mail, and nudges to their open pages."""
