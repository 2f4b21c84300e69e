class FreeTable:
    """A table for teaching, with no game to share it with."""

    def __init__(self, picture=lambda: None, say=print):
        self.picture, self.say = picture, say

    def _nothing(self):
        pass

    obstacle = borrow = give_back = _nothing
