"""The virtual table for Garden Heist."""
