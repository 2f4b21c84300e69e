"""The referee of Master Fox."""
