"""The exhaustive engine, which fills corners one by one."""
