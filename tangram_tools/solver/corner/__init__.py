"""The engine that fills corners one by one: `exact` for clean figures, `loose` for any other."""
