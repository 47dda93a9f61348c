"""The modules that pickles from version 0.1 name, and where their classes are now."""

import sys

from primeclimb.learn import _puzzles, _sums

sys.modules["primeclimb.learn._facts"] = _sums
sys.modules["primeclimb.learn._puzzle"] = _puzzles
