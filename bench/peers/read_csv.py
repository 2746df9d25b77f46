"""Times pandas reading a table once, with its default settings: FILE."""
import json
import sys
import timeit

import pandas as pd

print(json.dumps(timeit.timeit(lambda: pd.read_csv(sys.argv[1]), number=1)))
