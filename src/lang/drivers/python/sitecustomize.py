"""Python loads this as it starts. Its own limit of 1,000 levels would leave most of the stack unused."""

import sys

sys.setrecursionlimit(100000)
