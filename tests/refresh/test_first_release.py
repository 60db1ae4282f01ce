"""A thread that the first release stored has no queries to run again."""

from pathlib import Path

import pytest

from tests.decks import charts_in
from tests.documents import SALES, workbook
from tests.refresh.test_refreshing import all_text
from tests.release.test_stored import Stored


@pytest.mark.slow
def test_its_slides_with_data_are_written_again_and_the_result_says_so(cli, standin, home):
    stored = Stored(cli, standin, None, home)
    stored.restore("threads-1")
    before = Path(stored.first_version("finished")).read_bytes()
    assert "16200.5" in all_text(before)

    Path("sales.xlsx").write_bytes(workbook([SALES[0], *([*row[:2], row[2] * 3, row[3] * 3] for row in SALES[1:])]))
    result = cli("refresh", "finished", "--from", "sales.xlsx", "--json").result
    assert "kept no queries, so its slides with data were written again" in result["message"]
    assert 48601.5 in charts_in(result["path"])[0].plots[0].series[0].values
    after = all_text(Path(result["path"]).read_bytes())
    assert [figure for figure in ("16200.5", "16,200.5", "980.25", "2800.25") if figure in after] == []
