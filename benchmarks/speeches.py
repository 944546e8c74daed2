"""Random whole speeches: `python benchmarks/speeches.py wp20.tsv.gz PART > speeches.tsv`.

Each part has about 3,000 paragraphs, and no two share a speech. Part 1 was read to mend faults, so measure on another.
"""

import gzip
import random
import sys
from itertools import groupby

PARAGRAPHS = 3_000
SEED = 20270103

if __name__ == "__main__":
    with gzip.open(sys.argv[1], "rb") as file:
        header, *lines = file
    speeches = [list(speech) for _, speech in groupby(lines, lambda line: line.partition(b"\t")[0])]
    random.Random(SEED).shuffle(speeches)
    remaining, part = iter(speeches), []
    for _ in range(int(sys.argv[2])):
        part = []
        while len(part) < PARAGRAPHS:
            part += next(remaining)
    sys.stdout.buffer.writelines([header, *part])
