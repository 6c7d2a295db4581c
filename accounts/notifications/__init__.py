"""Telling players things: notices, mail, pushes, and nudges to their open pages."""
