"""Each game's state as the API shows it. Fields are listed, so a new secret stays out."""
