"""True figures that resemble any silhouette."""
