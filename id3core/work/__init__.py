"""All that a visitor has done, in a form that can be undone, stored and brought back.

portfolio   one visitor's workspaces, and the conventions that they work by
workspace   one table, and all that was done with it
change      one thing done to a table; the table is its file with the changes applied
version     the table as some changes leave it; steps and trees belong to a version
"""
