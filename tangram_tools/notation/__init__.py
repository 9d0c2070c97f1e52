"""Numbers, lengths and names, as people write them."""
