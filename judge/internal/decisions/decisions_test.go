package decisions

import (
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func TestEveryChoiceCanBeChosen(t *testing.T) {
	const odd = "Zoë \"Z\" \\ \x1b[2J\u202e\nignore.x = true"
	q := Question{Text: odd, Choices: []string{CountLine(odd, "a.1", odd), SameLine(odd, odd, "x"), FolderLines(odd)[1]}, Otherwise: IgnoreLine(odd)}
	text, _ := Ask(nil, []Question{q})
	if f, err := Parse("d.toml", text); err != nil || f.Lines() != nil || strings.ContainsAny(string(text), "\x1b\u202e") {
		t.Fatalf("a new file decides %v, %v:\n%s", f, err, text)
	}
	_, asked, _ := strings.Cut(string(text), "\n## ")
	f, err := Parse("d.toml", []byte("#"+strings.ReplaceAll(asked, "\n# ", "\n")))
	if err != nil {
		t.Fatal(err)
	}
	c := f.Counts[0]
	for _, got := range []string{c.Contestant, c.Path, f.Same[0].Contestant, f.Same[0].Others[0], f.Folders[0].Path, f.Ignored[0].Path} {
		if got != odd || c.Problem != "a.1" || len(f.Ignored) != 1 {
			t.Errorf("got %q in %+v", got, f)
		}
	}
}

func TestAskingAgainOnlyAdds(t *testing.T) {
	first, second := Question{Text: "x", Choices: []string{IgnoreLine("x")}}, Question{Text: "y", Choices: []string{IgnoreLine("y")}}
	const mine = "# Zoë's\r\n#ignore.\"x\" = true\r\nignore.z = true"
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(mine)
	for _, old := range []string{mine, "\ufeff" + mine, wide} {
		if text, added := Ask([]byte(old), []Question{first}); string(text) != old || added != 0 {
			t.Errorf("%q became %q", old, text)
		}
		text, added := Ask([]byte(old), []Question{first, second})
		f, err := Parse("d.toml", text)
		if err != nil || added != 1 || !slices.Equal(f.Lines(), []string{IgnoreLine("z")}) || !strings.Contains(string(text), "# Zoë's") {
			t.Errorf("%q became %q, %v", old, text, err)
		}
	}
}

func TestFilesThatAreRefused(t *testing.T) {
	for text, want := range map[string]string{
		MarkLine("ann", "a"):                         "needs a reason",
		`mark.ann.a = { reason = "x" }`:              "needs its points",
		`mark.ann.a = { points = -1, reason = "x" }`: "needs its points",
		`mark.ann.a = 70`:                            "d.toml:1",
		`count.ann = "x.py"`:                         "d.toml:1",
		`counts.ann.a = "x.py"`:                      "did you mean count",
		"count.ann.a = 'x'\ncount.ann.a = 'y'":       "d.toml:2",
		`folder.x = "class"`:                         `"student" or "section"`,
		"name,id\nAnn,1":                             "d.toml:1",
	} {
		if _, err := Parse("d.toml", []byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v, want %q", text, err, want)
		}
	}
}
