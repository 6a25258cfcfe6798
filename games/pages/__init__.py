"""The pages that players open."""
