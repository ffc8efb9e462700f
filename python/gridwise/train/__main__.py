"""`python -m gridwise.train`."""

import sys

from gridwise.train._command import main

if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
