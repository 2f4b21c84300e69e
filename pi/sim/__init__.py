"""What every virtual table is made of: a room, a lens, solids, arms and a camera like any other."""
