package toolchain

import (
	"cmp"
	"fmt"
	"strings"
	"testing"
)

func TestTablesThatASetMayNotHave(t *testing.T) {
	for table, want := range map[string]string{
		`language.python.file = "../../../../a.py"`:  "leads out of the program's folder",
		`language.python.files."../a" = ""`:          "leads out of the program's folder",
		`language.python.extensions = ["./../../x"]`: "cannot hold a slash",
		`language.python.locate = ["-c", "1"]`:       "only in your own config.toml",
		`language.pyton.flags = ["-O"]`:              `did you mean "python"`,
		`language.c.time_factor = 101`:               "at most 100",
	} {
		if _, err := BuiltIn().Override("problems.toml", []byte(table), Set); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: got %v, want %q", table, err, want)
		}
	}
}

func TestFactsAreSound(t *testing.T) {
	for _, id := range BuiltIn().IDs() {
		facts := FactsOf(id)
		for _, other := range []string{facts.SubsetOf, facts.ComparedAs} {
			if BuiltIn()[cmp.Or(other, id)] == nil {
				t.Errorf("%s names the language %q", id, other)
			}
		}
		for _, p := range []pattern{facts.Sign, facts.ModuleName} {
			p.find(nil) // it panics unless the pattern compiles
		}
	}
}
