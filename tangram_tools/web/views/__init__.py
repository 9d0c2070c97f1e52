"""One module for each screen. Its public functions are the calls that `routes` lists."""
