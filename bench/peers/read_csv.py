"""Times pandas reading a table, with its default settings: FILE."""
import json
import sys
import timeit

import pandas as pd

print(json.dumps(min(timeit.repeat(lambda: pd.read_csv(sys.argv[1]), number=1, repeat=3))))
