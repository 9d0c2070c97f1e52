"""The figure files of other tangram programs."""
