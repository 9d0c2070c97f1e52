"""Suggest figures that the pieces can make, and that resemble a given silhouette."""
