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

    def __init__(self, frame: pd.DataFrame) -> None:
        inputs = frame.iloc[:, :-1]
        self.words = [str(name) for name in inputs.select_dtypes(exclude="number")]
        self.encoder = OrdinalEncoder(dtype="float32")
        self.model = DecisionTreeClassifier(criterion="entropy", random_state=0)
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


def weka_milliseconds(frame: pd.DataFrame) -> float | None:
    """None where Weka or a Java compiler is absent, or if it takes over two minutes."""
    if not WEKA.exists() or not shutil.which("javac"):
        return None
    codes = frame.apply(lambda column: pd.factorize(column)[0])
    header = "".join(
        f"@attribute a{place} {{{','.join(map(str, range(most + 1)))}}}\n"
        for place, most in enumerate(codes.max())
    )
    with tempfile.NamedTemporaryFile("w", suffix=".arff") as file:
        file.write(f"@relation r\n{header}@data\n{codes.to_csv(header=False, index=False)}")
        file.flush()
        command = [
            "java",
            "-cp",
            str(WEKA),
            str(Path(__file__).with_name("WekaTimer.java")),
            file.name,
        ]
        try:
            return float(
                subprocess.run(command, capture_output=True, timeout=120, check=True).stdout
            )
        except subprocess.SubprocessError:
            return None
