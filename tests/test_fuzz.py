import subprocess
import sys

import pytest

from tests.support import ROOT


@pytest.mark.skipif(sys.platform != "linux", reason="the caps are Linux resource limits")
def test_damaged_input_gives_a_result_or_our_own_error():
    command = [sys.executable, "-m", "tests.fuzz", "0", "600"]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert result.stdout == "2400 inputs\n", result.stderr
