from pi.vision.heist.reader import HeistReader


def watch(table):
    reader = HeistReader(table.calibration())
    reader.set_baseline(table.picture(0))
    return reader


def assert_true(reader, table, t):
    reading, true = reader.read(table.picture(t)), table.truth(t)
    assert (reading.clear, reading.raccoons) == (True, true.raccoons)
    assert (set(reading.lifted), set(reading.crooked)) == (set(true.lifted), set(true.crooked))
