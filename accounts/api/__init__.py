"""The API's routes for accounts."""
