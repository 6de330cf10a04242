"""A lesson as frames of data, and the one player that shows them in a browser.

frame    all that one step shows; every figure and word in it is made here, in Python
view     the part of a frame that depends on which candidate is in sight
reel     numbered frames: a tree's steps, its depths, its pruning, the mushrooms, or a tour
mode     a pace, with or without asking first; a tree's reel has four
window   some frames, packed for the player
"""
