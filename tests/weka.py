"""Debian's Weka, run on ARFF text."""

import subprocess
import tempfile
from pathlib import Path

from tests.support import lacking, program

JAR, EXAMPLES = Path("/usr/share/java/weka.jar"), Path("/usr/share/doc/weka/examples")


def example(name):
    path = EXAMPLES / f"{name}.arff"
    return path.read_text("latin-1") if path.exists() else lacking("Weka's examples")


def arff(frame, weights=None):
    """Words become categories, in order of first appearance."""
    lines = ["@relation r"]
    for name, column in frame.items():
        is_number = column.dtype.kind in "if"
        kind = "numeric" if is_number else f"{{{','.join(column.dropna().unique())}}}"
        lines.append(f"@attribute {name} {kind}")
    rows = frame.to_csv(header=False, index=False, na_rep="?").splitlines()
    if weights is not None:
        rows = [f"{row},{{{weight}}}" for row, weight in zip(rows, weights, strict=True)]
    return "\n".join([*lines, "@data", *rows, ""])


def j48(texts):
    """For each: the tree as J48 prints it, and the class that it gives each row, by its place."""
    if not JAR.exists():
        lacking("Weka")
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder) / f"{place}.arff" for place in range(len(texts))]
        for path, text in zip(paths, texts, strict=True):
            path.write_text(text)
        command = [program("java"), "-cp", JAR, Path(__file__).with_name("J48Trees.java"), *paths]
        printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    results = []
    for part in printed.split("J48 pruned tree\n------------------\n")[1:]:
        tree, rest = part.split("\nNumber of Leaves")
        classes = rest.split("classes:")[1].split()
        results.append((tree.strip("\n") + "\n", list(map(int, classes))))
    return results
