"""The folder of catalogues as a whole: bringing it up to date, and listing what is wrong in it."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from tools.catalogue import po
from tools.catalogue.checks import faults_in
from tools.catalogue.places import Place
from tools.catalogue.pot import TEMPLATE, entries_for, template
from tools.catalogue.source import ROOT, Use, places_of

LOCALES = TEMPLATE.parent
LANGUAGES = ROOT / "engine" / "languages"


class Folder:
    def __init__(self, path: Path, uses: Sequence[Use], seen: Mapping[str, Place]) -> None:
        self._path, self._uses, self._seen = path, uses, seen
        self._entries, self._places = entries_for(uses, seen), places_of(uses, seen)

    def start(self, code: str) -> None:
        translation, file = po.start(code), self._path / f"{code}.po"
        if file.exists():
            raise po.BadCatalogue(f"{file.name} is there already.")
        file.write_bytes(translation.merged_with(self._entries).encode())

    def update(self) -> None:
        (self._path / TEMPLATE.name).write_bytes(template(self._uses, self._seen).encode())
        for file in self._path.glob("*.po"):
            with suppress(po.BadCatalogue):  # it is left as it is, and `faults` says why
                file.write_bytes(read(file).merged_with(self._entries).encode())
                file.with_suffix(".mo").write_bytes(read(file).compiled())

    def faults(self, languages: Path) -> Iterator[str]:
        codes = {file.stem for file in self._path.glob("*.po")}
        played = {file.parent.name for file in languages.glob("*/language.json")}
        for code in sorted(played - codes - {"en"}):
            yield f"{code}.po: missing. Start it with `python -m tools.catalogue --new {code}`"
        for code in sorted({file.stem for file in self._path.glob("*.mo")} - codes):
            yield f"{code}.mo: there is no {code}.po"
        for code in sorted(codes):
            yield from self._faults_of(self._path / f"{code}.po")

    def _faults_of(self, file: Path) -> Iterator[str]:
        try:
            translation = read(file)
        except po.BadCatalogue as error:
            yield f"{file.name}: {error}"
            return
        yield from (f"{file.name}: {fault}" for fault in faults_in(translation, self._entries, self._places))
        compiled = file.with_suffix(".mo")
        if not compiled.exists() or compiled.read_bytes() != translation.compiled():
            yield f"{compiled.name}: not compiled from {file.name} as it is now. Run `make catalogue`"


def read(file: Path) -> po.Translation:
    return po.read(file.stem, file.read_bytes())
