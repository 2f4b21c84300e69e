from pi.vision.heist.reader import Reader


def watch(table):
    reader = Reader(table.lesson())
    reader.start_day(table.picture(0))
    return reader


def assert_true(reader, table, t):
    reading, true = reader.read(table.picture(t)), table.truth(t)
    assert (reading.clear, reading.raccoons) == (True, true.raccoons)
    assert (set(reading.lifted), set(reading.crooked)) == (set(true.lifted), set(true.crooked))
