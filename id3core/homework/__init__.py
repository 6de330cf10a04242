"""Homework with no accounts, and nothing kept on a server.

assignment   what a teacher sets. All of it is in one link.
student      a name or number. With the assignment, it gives one table.
hand-in      what the student entered, in order. It holds no marks.
gradebook    the marks of a class, worked out again from its hand-ins.
"""
