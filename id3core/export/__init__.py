"""From a tree to a file: text, rules, code, handouts and quizzes."""
