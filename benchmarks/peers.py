"""scikit-learn and Weka, each used as its manual says."""

import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

import pandas as pd
from sklearn.preprocessing import OrdinalEncoder
from sklearn.tree import DecisionTreeClassifier

WEKA = Path("/usr/share/java/weka.jar")  # from Debian's weka package


class ScikitLearn:
    """Ordinal codes are its fastest way to take categories."""

    def __init__(self, frame: pd.DataFrame, criterion: str = "entropy") -> None:
        inputs = frame.iloc[:, :-1]
        self.words = [str(name) for name in inputs.select_dtypes(exclude="number")]
        self.encoder = OrdinalEncoder(dtype="float32")
        self.model = DecisionTreeClassifier(criterion=criterion, random_state=0)
        classes, self.classes = pd.factorize(frame.iloc[:, -1])
        self.model.fit(self._encoded(inputs, self.encoder.fit_transform), classes)

    def predict(self, frame: pd.DataFrame) -> Any:
        inputs = self._encoded(frame.iloc[:, :-1], self.encoder.transform)
        return self.classes.take(self.model.predict(inputs))

    def _encoded(self, inputs: pd.DataFrame, encode: Any) -> Any:
        if not self.words:
            return inputs
        codes = encode(inputs[self.words])
        if len(self.words) == inputs.shape[1]:
            return codes
        return inputs.assign(**dict(zip(self.words, codes.T, strict=True)))


def weka_milliseconds(frame: pd.DataFrame, learner: str = "Id3") -> float | None:
    """None where Weka or a Java compiler is absent, or if it takes over two minutes."""
    if not WEKA.exists() or not shutil.which("javac"):
        return None
    codes, header = frame.copy(), ""
    for place, (name, column) in enumerate(frame.items()):
        kind = "numeric"
        if column.dtype.kind not in "if":  # J48 takes ? as missing, and Id3 only as a value
            found, values = pd.factorize(column.mask(column == "?") if learner == "J48" else column)
            codes[name] = pd.Series(found, frame.index, "Int64").mask(found < 0)
            kind = f"{{{','.join(map(str, range(len(values))))}}}"
        header += f"@attribute a{place} {kind}\n"
    with tempfile.NamedTemporaryFile("w", suffix=".arff") as file:
        rows = codes.to_csv(header=False, index=False, na_rep="?")
        file.write(f"@relation r\n{header}@data\n{rows}")
        file.flush()
        command = [
            "java",
            "-cp",
            str(WEKA),
            str(Path(__file__).with_name("WekaTimer.java")),
            file.name,
            f"weka.classifiers.trees.{learner}",
        ]
        try:
            return float(
                subprocess.run(command, capture_output=True, timeout=120, check=True).stdout
            )
        except subprocess.SubprocessError:
            return None
