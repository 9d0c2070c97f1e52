"""Find the pieces themselves, in a photo or in a drawing that shows them."""
