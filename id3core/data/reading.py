"""What a user can overrule about the way a file is read, and what the reader settled on."""

from dataclasses import dataclass

from id3core.data.errors import InputError
from id3core.data.words import listed

# The encodings that spreadsheets and editors save in. Rarer ones only steal close guesses.
ENCODINGS = (
    *("utf-8", "utf-8-sig", "ascii", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257", "cp1258"),
    *("cp874", "mac-roman", "koi8-r", "gb18030", "big5hkscs", "cp932", "euc_jis_2004", "cp949"),
)

# In order of preference when several fit equally well.
SEPARATORS = {
    "tab": "\t",
    "semicolon": ";",
    "bar": "|",
    "comma": ",",
    "wide comma": "，",
    "runs of tabs": r"[ \t]*\t[ \t]*",
    "wide gaps": r"[ \t]*\t[ \t]*| {2,}",
    "spaces": r"[ \t]+",
}


@dataclass(frozen=True)
class Reading:
    """None leaves a matter to the reader."""

    sheet: str | None = None
    encoding: str | None = None
    separator: str | None = None  # a name in `SEPARATORS`
    first_line: int | None = None  # where the table starts, from 1
    header: bool | None = None
    decimal: str | None = None  # "." or ","
    drop_extra_rows: bool = True  # units, totals, footers and repeated headers
    tidy_spelling: bool = True  # spaces, accents and stray capitals
    words_as_missing: bool = True  # NA, or a stray word, in a column of numbers

    def __post_init__(self) -> None:
        if self.separator not in (None, *SEPARATORS):
            raise InputError(f"The separator must be {listed(list(SEPARATORS), 9, 'or')}.")
        if self.decimal not in (None, ".", ","):
            raise InputError("The decimal mark must be a point or a comma.")


@dataclass(frozen=True)
class Found:
    sheets: tuple[str, ...]  # empty for text
    sheet: str | None
    header: bool
    first_line: int
    skipped_rows: int  # titles, units, totals, footers and other tables, but not blank lines
    is_declared: bool  # the file declares its columns, so header and first line do not apply
