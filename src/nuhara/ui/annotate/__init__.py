"""The widgets of the Annotate view. They draw state and forward gestures."""
