"""Column names that hint at a column's part. They only ever make a proposal."""

import re
from collections.abc import Sequence

from id3core.data.words import MISSING, fold

# These mark the class wherever it stands; the likely ones unless the last column outdoes them.
SURE_CLASS = r"target|survived|outcome|class ?label|(play|jugar|jogar)( ?(tenn?is|golf|ball))?"
LIKELY_CLASS = r"label|class(ification)?|clase|classe|klasse|diagnosis|species|decision|类别|标签"
# These keep the last column as the class, whatever stands before it.
OUTCOME = (
    r"y|.*\b(result|buys?|bought|purchased?|approved|accepted|admitted|pass(ed)?|satisf\w+|grade|"
    r"churn(ed)?|default|wait|winner|won|edible|liked?|status|response|answer|delayed|drug|"
    r"verdict|treatment|recommend\w*)\b.*"
)
ANY_CLASS = f"{SURE_CLASS}|{LIKELY_CLASS}|{OUTCOME}"
ANSWERS = {"yes", "no", "true", "false"}  # values, and hardly ever names
IDENTIFIER = (
    r"(.* )?(id|no|nr|num|number|n[º°o]|#|index|idx|row|key|code|serial|[rst]id)|(id|unnamed) .*|"
    r"example|instance|sample|case|record|编号|序号"
)
SEQUENCE = r"day|d[ií]a|tag|jour|week|trial|patient|paciente|student|customer"
PERSON = r"(.* )?(name|nombre|nome|nom)|姓名"
REMARK = r"(remark|note|comment|observation)s?|observaciones|timestamp|备注"
MEASUREMENT = (
    r"x\d*|.*\b(age|edad|years?|hours?|horas|time|temp\w*|size|weight|height|score|price|"
    r"experience|distance|length)\b.*"
)
# Between the words of a name. A point or hyphen inside a number is part of it.
GAP = r"([\s_:=()\[\]]+|(?<!\d)\.\s*|(?<=[^\W\d])-(?=\w)|(?<=[a-z])(?=[A-Z]))"


def is_called(name: str, names: str) -> bool:
    """
    >>> is_called("PassengerId", IDENTIFIER), is_called("humid", IDENTIFIER)
    (True, False)
    """
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|[_.:?-]", " ", name[:80])
    return bool(re.fullmatch(names, fold(words)))


def class_names(columns: Sequence[str]) -> list[str]:
    """For a count column for each class: the words in which their names differ.

    >>> class_names(["No. of Class C1 Examples", "No. of Class C2 Examples"])
    ['C1', 'C2']
    """
    parts = [re.split(GAP, name) for name in columns]  # a word, a gap, a word and so on
    for end, shared in ((0, slice(2)), (-1, slice(-2, None))):
        while all(len(p) > 2 and fold(p[end]) == fold(parts[0][end]) for p in parts):
            for each in parts:
                del each[shared]
    classes = ["".join(each).strip() for each in parts]
    are_distinct = len(set(classes) - {"", MISSING}) == len(columns)
    return classes if are_distinct else list(columns)
