"""The Pi as gardener, and simulated raccoons to measure it against. docs/robot.md describes both."""
