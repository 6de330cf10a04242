"""A second ID3, naive and recursive, that shares no code with the engine. Rows are dicts."""

import math
from collections import Counter
from itertools import pairwise

TIE = 1e-11


def entropy(classes, base=2):
    return -sum(
        n / len(classes) * math.log(n / len(classes), base) for n in Counter(classes).values()
    )


def gini(classes):
    return 1 - sum((n / len(classes)) ** 2 for n in Counter(classes).values())


def error(classes):
    return 1 - max(Counter(classes).values()) / len(classes)


def is_missing(value):
    return value is None or value != value


class Oracle:
    def __init__(self, frame, conventions):
        self.rows, self.conventions = frame.to_dict("records"), conventions
        *self.attributes, self.target = frame.columns
        self.numeric = {name for name in self.attributes if frame[name].dtype.kind in "if"}
        self.classes = list(dict.fromkeys(frame[self.target]))
        self.base = {"2": 2, "e": math.e, "10": 10}[conventions.log_base]

    def tree(self, rows=None, depth=0):
        rows, rules = self.rows if rows is None else rows, self.conventions
        majority = self.majority(rows)
        if (
            len(set(self.labels(rows))) == 1
            or depth == rules.max_depth
            or len(rows) < rules.min_rows
        ):
            return majority
        scored = self.candidates(rows)
        if not scored:
            return majority
        best = max(score for score, _ in scored.values())
        if best < rules.min_gain - TIE or (best < TIE and not rules.split_on_zero_gain):
            return majority
        tied = [name for name, (score, _) in scored.items() if score >= best - TIE]
        name = tied[-1 if rules.last_wins_ties else 0]
        branches = {answer: self.tree(part, depth + 1) for answer, part in scored[name][1].items()}
        if name not in self.numeric and rules.empty_branch.name != "NO_BRANCH":
            for answer in self.by_value(self.rows, name):
                branches.setdefault(
                    answer, majority if rules.empty_branch.name == "MAJORITY" else None
                )
        return {name: branches}

    def candidates(self, rows):
        splits = {
            name: self.by_threshold(rows, name)
            if name in self.numeric
            else self.by_value(rows, name)
            for name in self.attributes
        }
        return {
            name: (self.score(rows, parts), parts)
            for name, parts in splits.items()
            if len(parts) > 1
        }

    def by_value(self, rows, name):
        parts = {}
        for row in rows:
            parts.setdefault("?" if is_missing(row[name]) else row[name], []).append(row)
        return parts

    def by_threshold(self, rows, name):
        values = sorted({row[name] for row in rows if not is_missing(row[name])})
        options = [
            self.cut(rows, name, t) for t in [(a + b) / 2 for a, b in pairwise(values)] or values
        ]
        merit = self.score if self.conventions.cuts_by_ratio else self.gain
        options = [parts for parts in options if len(parts) > 1]
        best = max((merit(rows, parts) for parts in options), default=0)
        return next((parts for parts in options if merit(rows, parts) >= best - TIE), {})

    def cut(self, rows, name, threshold):
        parts = {}
        for row in rows:
            side = f"{'<=' if row[name] <= threshold else '>'} {threshold + 0.0:.12g}"
            parts.setdefault("?" if is_missing(row[name]) else side, []).append(row)
        return parts

    def gain(self, rows, parts):
        left = sum(len(part) / len(rows) * self.impurity(part) for part in parts.values())
        return self.impurity(rows) - left

    def score(self, rows, parts):
        if self.conventions.criterion != "gain ratio":
            return self.gain(rows, parts)
        return self.gain(rows, parts) / entropy(
            [a for a, part in parts.items() for _ in part], self.base
        )

    def impurity(self, rows):
        measure = {"Gini": gini, "error": error}.get(self.conventions.criterion.split()[0])
        return measure(self.labels(rows)) if measure else entropy(self.labels(rows), self.base)

    def labels(self, rows):
        return [row[self.target] for row in rows]

    def majority(self, rows):
        return max(self.classes, key=self.labels(rows).count)

    def classify(self, row):
        tree, rows = self.tree(), self.rows
        while isinstance(tree, dict):
            ((name, branches),) = tree.items()
            if name in self.numeric:
                threshold = float(next(answer for answer in branches if answer != "?").split()[1])
                (answer,), parts = self.cut([row], name, threshold), self.cut(rows, name, threshold)
            else:
                (answer,), parts = self.by_value([row], name), self.by_value(rows, name)
            if answer not in branches:
                return self.majority(rows) if self.conventions.unseen_gets_majority else None
            tree, rows = branches[answer], parts.get(answer, [])
        return tree
