"""What Jupyter shows of a table."""

from xml.etree import ElementTree

from ngml.data import read_table


def shown(tmp_path, text):
    (tmp_path / "table.txt").write_text(text, encoding="utf-8")
    root = ElementTree.fromstring(read_table(tmp_path / "table.txt")._repr_html_())
    return root[0].text, [[cell.text for cell in row] for row in root[1:]]


def test_cells_stay_text_as_the_file_has_it(tmp_path):
    caption, rows = shown(tmp_path, f"<b>,y\n</table>&amp;,1.50\n{'a' * 99},NA\nc,3\n")
    assert rows == [["<b>", "y"], ["</table>&amp;", "1.50"], ["a" * 39 + "…", "NA"], ["c", "3"]]
    assert "3 × 2" in caption


def test_a_large_table_shows_its_corner(tmp_path):
    caption, rows = shown(tmp_path, "1 2:0.5 30:1\n0 1:7\n" * 600)
    assert "1,200 × 31" in caption and [len(row) for row in rows] == [20] * 6
    assert [[float(cell) for cell in row[:2]] for row in rows[1:3]] == [[0, 0.5], [7, 0]]
