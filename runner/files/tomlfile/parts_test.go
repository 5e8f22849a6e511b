package tomlfile

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestALongFileIsReadInParts(t *testing.T) {
	const tables, linesEach = 5000, 9
	var text strings.Builder
	var want []string
	for i := range tables { // only its first line is a header
		fmt.Fprintf(&text, "  [table.t%d]\r\n# [table.a]\nname = '''\n[table.b]\n'''\nlists = [\n[1],\n[2]\n]\n", i)
		want = append(want, fmt.Sprint("t", i))
	}
	read := func(tail string) (names []string, err error) {
		pick := func(root Value) (Value, error) { return root.Get("table"), nil }
		err = EachEntry("f", []byte(text.String()+tail), pick, func(entry Value) error {
			names = append(names, entry.Name())
			return entry.Decode(new(struct{ Name, Lists any }))
		})
		return names, err
	}
	if got, err := read(""); err != nil || !slices.Equal(got, want) {
		t.Errorf("got %d names, %v", len(got), err)
	}
	for tail, says := range map[string]string{
		"\n[table.t0]":          "table.t0: has already been defined",
		"\n[table.T0]":          `table.T0: differs from "t0" only by letter case`,
		"[table.z]\nnam = 1":    "table.z.nam: unknown key",
		"[table.z]\nname = abc": "expected value",
	} {
		want := fmt.Sprintf("f:%d: %s", tables*linesEach+2, says)
		if _, err := read(tail); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", tail, err, want)
		}
	}
}
