"""ID3 itself. Read `measures.py`, then `grow.py`, then `predict.py`.

example     a row of the table, with its class
attribute   a column that ID3 may ask about
branch      one answer to that question: a value, or a side of a threshold
counts      how many examples have each class; the class is always the first axis
candidate   an attribute that would send a node's examples down two or more branches
open        not yet known to be a leaf or a split
level       all the nodes at one depth
path        the branch numbers that lead from the root to a node; the node's name
"""
