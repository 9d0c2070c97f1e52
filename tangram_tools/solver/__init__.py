"""Whether the pieces can make an outline: the engines, and the policy that joins them."""
