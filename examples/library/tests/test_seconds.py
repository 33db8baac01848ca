import unittest

from durations import seconds


class Seconds(unittest.TestCase):
    def test_adds_the_parts(self):
        self.assertEqual(seconds("1h30m"), 5400)

    def test_refuses_other_text(self):
        for text in ["", "90", "1h soon"]:
            with self.assertRaises(ValueError):
                seconds(text)
