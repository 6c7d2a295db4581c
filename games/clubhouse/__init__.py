"""What makes the site a club's own: its logo, pages, news and messages, and setting it up."""
