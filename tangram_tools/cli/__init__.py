"""The `tangram` command: one file a command, and the only place that prints or exits."""
