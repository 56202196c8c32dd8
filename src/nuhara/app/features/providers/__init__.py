"""Remote providers: programs that supply texts and suggestions."""
