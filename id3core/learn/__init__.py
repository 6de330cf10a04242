"""ID3 itself. Read `measures.py`, `criteria.py` and `grow.py`, then `predict.py`.

C4.5 and CART are the same loop under other conventions: `cuts.py`, `c45.py` and `prune.py` have
what they add. The folder `arrays` makes it fast, and can be skipped.

example     a row of the table, with its class
weight      how many examples a row stands for: its count, or a fraction of it
attribute   a column that ID3 may ask about
branch      one answer to that question: a value, a subset of values, or a side of a threshold
counts      how many examples have each class; the class is always the first axis
unknown     the weight of the examples with no value to answer by, where these are shared
candidate   an attribute that would send a node's examples down two or more branches
open        not yet known to be a leaf or a split
level       all the nodes at one depth
path        the branch numbers that lead from the root to a node; the node's name
"""
