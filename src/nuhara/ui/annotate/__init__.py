"""The widgets of the annotating view. They draw state and forward gestures."""
