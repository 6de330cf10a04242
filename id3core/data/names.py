"""Column names that hint at a column's part. They only ever make a proposal."""

import re
from collections.abc import Collection, Sequence
from itertools import chain, count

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
CALENDAR = r".*\b(date\w*|\w*day|d[ií]a|season|month|mnth|year|yr|week|hour|hr|time)\b.*"
TOTAL = r"(grand |row )?(totals?|sum|all|summe|suma|gesamt|合计|总计)"
EXAMPLES = r"examples?|instances?|tuples?|records?|cases|rows|samples|observations|ejemplos"
NUMBER_OF = r"(no|nr|num|number|n|#|count|n[úu]mero)( of| de)?"
SURE_COUNT = rf"{NUMBER_OF} ?({EXAMPLES})|(row|instance|example) (weight|count)s?"
COUNT = r"counts?|cnt|freq|anzahl|recuento|conteo|effectifs?|计数|频数"
PEOPLE = r"people|persons|students|patients|customers|employees|passengers"
LIKELY_COUNT = rf"n|#|frequency|frecuencia|häufigkeit|人数|{NUMBER_OF} ({PEOPLE})"
WEIGHT = r"(sample )?weights?|w"
ANY_COUNT = f"{SURE_COUNT}|{COUNT}|{LIKELY_COUNT}|{WEIGHT}"
ANY_TOTAL = f"{TOTAL}|total .*|{ANY_COUNT}"
# For a count column for each class.
COUNT_OF = rf"({NUMBER_OF}|{COUNT}|frequency) .*|# ?\S.*|.+ ({COUNT}|{EXAMPLES})"
OF_EXAMPLES = rf".*\b(class|{EXAMPLES})\b.*"
CLASS_VALUE = (
    r"(\w+ ?= ?)?(yes|no|s[ií]|true|false|pos(itive)?s?|neg(ative)?s?|[-+−])|c ?\d+|class\b.+|"
    r"class\d+"
)
# Between the words of a name. A point or hyphen inside a number is part of it.
GAP = r"([\s_:=()\[\]]+|(?<!\d)\.\s*|(?<=[^\W\d])-(?=\w)|(?<=[a-z])(?=[A-Z]))"


def is_called(name: str, names: str) -> bool:
    """
    >>> is_called("PassengerId", IDENTIFIER), is_called("humid", IDENTIFIER)
    (True, False)
    """
    return bool(re.fullmatch(names, " ".join(words_in(name))))


def words_in(name: str) -> list[str]:
    """A hyphen that stands alone at the end is a word: the class that is not +."""
    return fold(re.sub(r"(?<=[a-z])(?=[A-Z])|[_.:?]|-(?!$)|(?<=\w)-", " ", name[:80])).split()


def is_class_name(name: str) -> bool:
    """Wherever it stands. `Y` between `X` and `Z` is not."""
    return len(name) > 1 and is_called(name, ANY_CLASS)


def free_name(name: str, taken: Collection[str]) -> str:
    choices = chain([name], (f"{name} ({copy})" for copy in count(2)))
    return next(choice for choice in choices if choice not in taken)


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
