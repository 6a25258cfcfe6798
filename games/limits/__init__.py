"""How much anyone may ask of the server."""
