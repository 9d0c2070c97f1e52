"""Whether the pieces can make an outline: two engines, and the policy that joins them."""
