"""Remote providers: programs that supply items and suggestions over XML-RPC."""
