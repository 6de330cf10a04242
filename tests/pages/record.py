"""What a walker has entered, written down apart from the app, and the moves that enter it."""

from copy import deepcopy
from dataclasses import dataclass, field

from id3core.work.storage import Packer

WORDS = ["ash", "beech", "cedar", "elm"]


@dataclass
class Version:
    cells: list  # the names, then the rows
    splits: list = field(default_factory=list)
    figures: dict = field(default_factory=dict)  # by conventions


@dataclass
class Entered:
    versions: list
    seed: int | None = None


class Record:
    def __init__(self, visitor, dice):
        self.visitor, self.dice, self.tables = visitor, dice, {}

    @property
    def current(self):
        return self.tables.get(self.visitor.portfolio.workspace.work.name)

    def enter_something(self):
        if not self.tables or self.dice.random() < 0.15:
            return self.upload()
        if not self.current:
            self.visitor.go("data").pick(self.dice.choice(list(self.tables)))
        return self.dice.choice([self.edit, self.edit, self.split, self.figure, self.seed])()

    def upload(self):
        name = f"recorded {len(self.tables)}"
        rows = [[*self.dice.choices(WORDS, k=3), ["yes", "no"][n % 2]] for n in range(12)]
        cells = [["north", "south", "west", "class"], *rows]
        self.visitor.go("data").upload("\n".join(map(",".join, cells)), f"{name}.csv")
        self.tables[name] = Entered([Version(cells)])
        return "upload"

    def edit(self):
        cells, dice = deepcopy(self.current.versions[-1].cells), self.dice
        row, column, word = dice.randrange(len(cells) - 1), dice.randrange(3), dice.choice(WORDS)
        match dice.choice(["type", "type", "add", "delete", "rename"]):
            case "add":
                edit = {"paste": f"{word}\t{word}\t{word}\tyes", "row": len(cells) - 1, "column": 0}
                cells.append([word, word, word, "yes"])
            case "delete" if len(cells) > 8:
                edit = {"deleteRow": row}
                del cells[row + 1]
            case "rename":
                edit = {"rename": column, "name": cells[0][column] + "s"}
                cells[0][column] += "s"
            case _:
                edit = {"type": word, "row": row, "column": column}
                cells[row + 1][column] = word
        self.visitor.go("data").edit(**edit)
        alike = (version for version in self.current.versions if version.cells == cells)
        self.current.versions.append(next(alike, Version(cells)))
        return f"edit {edit}"

    def split(self):
        visitor = self.visitor.go("build").tab("Your tree")
        if menus := [each for each in visitor.app.selectbox if each.label == "Attribute"]:
            name = self.dice.choice(menus[0].options)
            visitor.choose("selectbox", "Attribute", name).click("Split")
            self.current.versions[-1].splits.append(name)
        return "split"

    def figure(self):
        text, visitor = f"0.{self.dice.randrange(1000):03}", self.visitor.go("practice")
        visitor.choose("text_input", "of these rows", text)
        rules = {**vars(visitor.lesson.conventions), "decimals": 3}
        self.current.versions[-1].figures[repr(rules)] = visitor.lesson.conventions, text
        return "figure"

    def seed(self):
        self.current.seed = self.dice.randrange(1, 1000)
        self.visitor.go("evaluate").choose("selectbox", "Test on", "a stratified split")
        self.visitor.choose("number_input", "Seed", self.current.seed)
        return "seed"

    def check(self):
        """In the app as it is, and in what the tab would hand a new server."""
        assert set(self.tables) <= set(self.visitor.tables)
        live = {each.work.name: each for each in self.visitor.portfolio.own}
        stored = {each.work.name: each for each in Packer().unpack(self.visitor.storage).own}
        for name, entered in self.tables.items():
            assert live[name].work.settings.get("seed") == entered.seed
            assert stored[name].work.settings.get("seed") == entered.seed
            self._check_version(live[name], entered.versions[-1])
            for version in reversed(entered.versions):
                self._check_version(stored[name], version)
                stored[name].work.changes.undo()

    def _check_version(self, workspace, version):
        frame = workspace.table.frame
        assert [list(frame), *frame.to_numpy().tolist()] == version.cells
        progress = workspace.progress(self.visitor.lesson.conventions)
        assert [choice.split.attribute for choice in progress.choices.values()] == version.splits
        for conventions, text in version.figures.values():
            assert list(progress.attempts_under(conventions)[-1].answers.values()) == [text]
