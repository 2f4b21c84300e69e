"""Master Fox's original art."""
