"""The Annotate view. A key goes from `input_filter` to `controller`, and `presenter` redraws."""
