"""Every table and column, declared once. Light enough for any command to import."""
