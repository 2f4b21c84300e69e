"""The virtual table for Master Fox."""
