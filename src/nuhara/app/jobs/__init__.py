"""Background work: child processes and threads."""

# Bulk work makes millions of objects and few cycles, so frequent collection only costs time.
OBJECTS_BETWEEN_COLLECTIONS = 500_000
