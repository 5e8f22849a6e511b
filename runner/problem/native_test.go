package problem

import (
	"os"
	"testing"
)

func TestBundledSetLoads(t *testing.T) {
	set, err := OpenSet(os.DirFS("../.."), ".", "", "")
	if err != nil {
		t.Fatal(err)
	}
	if len(set.IDs()) == 0 {
		t.Fatal("no problems")
	}
	for _, id := range set.IDs() {
		p, err := set.Load(id)
		if err != nil {
			t.Fatal(err)
		}
		if p.Reference == nil || p.Statement == nil || len(p.Cases) == 0 || len(p.Warnings) > 0 {
			t.Errorf("%s: reference %v, %d cases, warnings %q", id, p.Reference, len(p.Cases), p.Warnings)
		}
	}
}
