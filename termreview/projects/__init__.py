"""Projects, their members, and the text uploaded to them."""
