"""Plays many matches while the servers are killed and restarted: see docs/reliability.md."""
