"""Conditional moves: "if they play this, I play that", saved beforehand by correspondence."""
