"""How work and news pass between threads and processes. Nothing here knows the site."""
