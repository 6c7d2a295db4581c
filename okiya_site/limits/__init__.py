"""How much one visitor may ask of a web process."""
