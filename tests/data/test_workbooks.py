"""Workbooks as a spreadsheet really saves them, and ones that would take all the memory."""

import io
import marshal
import re
import subprocess
import sys
import zipfile

import openpyxl
import pytest

from id3core import InputError, Reading, fit, read_table
from id3core.data import limits
from id3core.data.catalog import load_dataset
from id3core.data.workbook import LOADER, sheet_names
from tests.data.test_guesses import FILES
from tests.data.test_read import ROWS, TREE, workbook
from tests.support import program

KINDS = ["xlsx", "xls", "ods"]
TOO_LARGE = "too large to open"


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    """A folder of workbooks that LibreOffice saved."""
    folder = tmp_path_factory.mktemp("saved")
    rows = [ROWS[0], *([sky, float(humidity), *rest] for sky, humidity, *rest in ROWS[1:])]
    days = [["Days"], [], *([None, *row] for row in rows), [None, "Total", "=SUM(C4:C11)"]]
    book = openpyxl.load_workbook(io.BytesIO(workbook(cover=[["Read me"]], days=days)))
    book["days"].merge_cells("B7:B9")
    book["days"].merge_cells("A1:E1")
    book.save(folder / "days.xlsx")
    stray = openpyxl.load_workbook(io.BytesIO(workbook(**{f"s{n}": rows for n in range(6)})))
    for sheet in stray:
        sheet["IV65000"] = "x"
    stray.save(folder / "stray.xlsx")
    for kind in KINDS:
        command = [program("soffice"), f"-env:UserInstallation={(folder / 'profile').as_uri()}"]
        command += ["--headless", "--convert-to", kind, "--outdir", "out"]
        subprocess.run([*command, "days.xlsx", "stray.xlsx"], cwd=folder, check=True)
    return folder / "out"


@pytest.mark.parametrize("kind", KINDS)
def test_a_workbook_saved_by_libreoffice(saved, kind):
    table = read_table(saved / f"days.{kind}")
    assert list(table.frame["cielo"]) == [row[0] for row in ROWS[1:]]
    assert fit(table).to_dict() == TREE
    assert (table.found.sheet, table.found.first_line, table.found.skipped_rows) == ("days", 3, 2)
    assert sheet_names((saved / f"days.{kind}").read_bytes()) == ["cover", "days"]


@pytest.mark.parametrize("kind", KINDS)
def test_many_sheets_with_a_stray_cell(saved, kind):
    with pytest.raises(InputError, match=TOO_LARGE):
        read_table(saved / f"stray.{kind}")


def test_playtennis_as_ods():
    assert read_table(FILES / "playtennis.ods").frame.equals(load_dataset("playtennis").frame)


def changed(data, part, old, new):
    source, buffer = zipfile.ZipFile(io.BytesIO(data)), io.BytesIO()
    assert old in source.read(part)
    with zipfile.ZipFile(buffer, "w") as archive:
        for each in source.infolist():
            content = source.read(each)
            archive.writestr(
                each, content.replace(old, new, 1) if each.filename == part else content
            )
    return buffer.getvalue()


def xlsx_with(rows, after=""):
    new = f"{rows}</sheetData>{after}".encode()
    return changed(workbook(days=ROWS), "xl/worksheets/sheet1.xml", b"</sheetData>", new)


def ods_with(rows, columns, text="x"):
    new = (
        f'<table:table-row table:number-rows-repeated="{rows}"><table:table-cell '
        f'table:number-columns-repeated="{columns}" office:value-type="string">'
        f"<text:p>{text}</text:p></table:table-cell></table:table-row></table:table>"
    )
    data = (FILES / "playtennis.ods").read_bytes()
    return changed(data, "content.xml", b"</table:table>", new.encode())


HUGE = {
    "ods": lambda: (FILES / "stray_cell.ods").read_bytes(),
    "xlsx": lambda: (FILES / "stray_cell.xlsx").read_bytes(),
    "repeated rows and columns": lambda: ods_with(1_000_000, 90),
    "a repeated long text": lambda: ods_with(50_000, 5, "x" * 30_000),
    "rows without numbers": lambda: xlsx_with(
        "<row/>" * 90_000 + "<row>" + "<c/>" * 900 + "<c><v>1</v></c></row>"
    ),
}


@pytest.mark.parametrize("case", HUGE)
def test_a_huge_sheet_is_refused(case):
    with pytest.raises(InputError, match=TOO_LARGE):
        read_table(HUGE[case]())


@pytest.mark.skipif(sys.platform != "linux", reason="it reads the peak from /proc")
def test_a_stray_cell_in_an_ods_file_is_refused_before_memory_is_used():
    code = (
        "import atexit, runpy, sys\n"
        "atexit.register(lambda: print(open('/proc/self/status').read(), file=sys.stderr))\n"
        "runpy.run_path(sys.argv[1], run_name='__main__')"
    )
    request = HUGE["ods"](), None, False, limits.BYTES, limits.SHEET_CELLS
    command = [sys.executable, "-c", code, LOADER]
    run = subprocess.run(command, input=marshal.dumps(request), capture_output=True)
    assert int(re.search(rb"VmHWM:\s*(\d+) kB", run.stderr)[1]) < 100 * 1024


def test_huge_merged_ranges_cost_nothing():
    ranges = "".join(f'<mergeCell ref="{r}"/>' for r in ("A9:A1048576", "F1:XFD1048576"))
    table = read_table(xlsx_with("", f"<mergeCells>{ranges}</mergeCells>"))
    assert fit(table).to_dict() == TREE


def test_the_table_among_hundreds_of_sheets():
    file = workbook(**{f"s{n}": [["note"]] for n in range(300)}, days=ROWS)
    assert fit(read_table(file, Reading(sheet="days"))).to_dict() == TREE


def test_a_huge_duration_is_named():
    book, buffer = openpyxl.load_workbook(io.BytesIO(workbook(days=ROWS))), io.BytesIO()
    book.active["B3"] = 1e10
    book.active["B3"].number_format = "[h]:mm:ss"
    book.save(buffer)
    with pytest.raises(InputError, match="formatted as a date or a duration"):
        read_table(buffer.getvalue())
