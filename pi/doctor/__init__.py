"""The health of the Pi: a monitor that watches it all evening, and a doctor that examines it on request."""
