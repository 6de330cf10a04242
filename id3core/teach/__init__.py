"""From a tree to an explanation: steps, worked arithmetic, the checker and exercises."""
