"""The API's routes for packs and cards."""
