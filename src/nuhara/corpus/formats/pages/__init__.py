"""Pages for readers. `compose` describes an edition once, and four modules render it."""
