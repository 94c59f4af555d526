import io
import json
from zipfile import ZipFile

import pytest

from bot.ui.files import json_of, spreadsheet_of, within
from bot.ui.notices import Refused


async def one_by_one(batches):
    for batch in batches:
        yield batch


async def test_json_in_batches_is_what_it_would_be_in_one_go():
    first, second = [{"name": "Zoë\n ]", "guesses": []}], [{"guesses": [{"turn": 1}]}, {}]
    plain = {"user": "1", "preferences": {"chat": True}, "names": first}
    batched = {"games": one_by_one([[], first, [], second]), "results": one_by_one([])}
    whole = plain | {"games": first + second, "results": []}
    file = await json_of("a.json", plain | batched)
    assert (file.name, file.data.decode()) == ("a.json", json.dumps(whole, ensure_ascii=False, indent=1))


async def test_a_spreadsheet_in_batches_has_one_heading():
    file = await spreadsheet_of("a.csv", ["name", "won"], one_by_one([[("a;b", 1)], [("é", 2)]]))
    assert file.data.decode() == '\ufeff"name","won"\r\n"a;b",1\r\n"é",2\r\n'


async def test_a_large_file_comes_zipped_and_is_not_zipped_again():
    row = "x" * 1_000_000
    file = await spreadsheet_of("a.csv", ["name"], one_by_one([[[row]]] * 11))
    assert within(10 << 20, file).name == "a.csv.zip"
    assert ZipFile(io.BytesIO(file.data)).read("a.csv").decode("utf-8-sig").split() == [
        '"name"',
        *[f'"{row}"'] * 11,
    ]
    with pytest.raises(Refused):
        within(len(file.data) - 1, file)
