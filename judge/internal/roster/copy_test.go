package roster

import (
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"

	"example.com/cpjudge/runner/problem"
)

func TestCopyKeepsEveryOtherByte(t *testing.T) {
	const text = "Class 1A\n\nname, mark ,\"note\"\n \"Lee, Zoë\", 1 ,\"a\n\"\"b\"\"\"\n\nBo,\"\",  \nCy\n"
	const want = "Class 1A\n\nname, mark ,new,\"note\"\n" +
		" \"Lee, Zoë\",7,,\"a\n\"\"b\"\"\"\n\nBo,\"8\",\"1,5\",  \nCy,9,\n"
	edits := []Edit{
		{Column: 1, Cells: map[int]string{1: "7", 2: "8", 3: "9"}},
		{Column: 2, IsNew: true, Cells: map[int]string{0: "new", 2: "1,5"}},
	}
	for _, saved := range []encoding.Encoding{
		unicode.UTF8, unicode.UTF8BOM, charmap.Windows1252,
		unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	} {
		for _, lineEnd := range []string{"\n", "\r\n", "\r", "\r\r\n"} {
			save := func(text string) string {
				bytes, _ := saved.NewEncoder().String(strings.ReplaceAll(text, "\n", lineEnd))
				return bytes
			}
			r, err := Open(problem.Text(save(text)), charmap.Windows1252)
			if err != nil {
				t.Fatal(err)
			}
			if got, err := r.Copy(edits); err != nil || string(got) != save(want) {
				t.Errorf("in %v: got %q, %v\nwant %q", saved, got, err, save(want))
			}
		}
	}
}

func TestCopyLosesNoByte(t *testing.T) {
	r, err := Open(problem.Text("name\nAnn\xff"), simplifiedchinese.GBK)
	if err != nil {
		t.Fatal(err)
	}
	if got, err := r.Copy(nil); err == nil {
		t.Errorf("got %q", got)
	}
}

// However a roster is quoted, an edit reads back as that cell and changes no other.
func FuzzCopy(f *testing.F) {
	f.Add("name,x\r\n\"Lee, Ann\", \"a\"\"\nb\"\r\nBo\"b,  ")
	f.Add("name;x\nAnn;\"a\"\n")
	f.Fuzz(func(t *testing.T, text string) {
		r, err := Open(problem.Text(text), nil)
		if err != nil || r.isLossy {
			return
		}
		if got, err := r.Copy(nil); err != nil || string(got) != text {
			t.Fatalf("with no edit: got %q, %v", got, err)
		}
		last, width := len(r.Rows)-1, len(r.Rows[0].Cells)
		got, err := r.Copy([]Edit{{Column: width, IsNew: true, Cells: map[int]string{0: "mark", last: "7"}}})
		if err != nil || r.bom != "" {
			return
		}
		rows, _ := split(string(got), rune(r.Separator[0]))
		after := rows[len(rows)-1]
		kept := r.Rows[last].Cells[:min(width, len(r.Rows[last].Cells))]
		if after.Cell(width) != "7" || !slices.Equal(after.Cells[:len(kept)], kept) {
			t.Fatalf("got %q", got)
		}
	})
}
