"""The pit's pages for reviewing footage."""
