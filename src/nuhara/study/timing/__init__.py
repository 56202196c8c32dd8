"""From raw events to timing rows."""
