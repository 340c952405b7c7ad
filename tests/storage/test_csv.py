import csv
import io

from hypothesis import given
from hypothesis import strategies as st

from w2v_studio.storage.tables import as_pasted, write_csv


def test_excel_gets_a_byte_order_mark_numbers_and_no_formula(tmp_path):
    rows = [("=1+1", -0.25), ("@a", 3), ("-x", "-3.5"), ("+很", 'a,"b"'), ("a;=b", " =c")]
    write_csv(tmp_path / "t.csv", ("word", "=n"), rows)
    expected = "\ufeffword,'=n\r\n'=1+1,-0.25\r\n'@a,3\r\n'-x,-3.5\r\n'+很,\"a,\"\"b\"\"\"\r\na;'=b,' =c\r\n"
    assert (tmp_path / "t.csv").read_bytes() == expected.encode()


@given(st.lists(st.text('=+-@a ,;"\t\n很'), min_size=2, max_size=4))
def test_any_cells_come_back_with_only_apostrophes_added(cells):
    _, read = csv.reader(io.StringIO(as_pasted(["title"], [cells])), delimiter="\t")
    assert [cell.replace("'", "") for cell in read] == cells
    assert not any(cell.lstrip().startswith(tuple("=+-@")) for cell in read)
