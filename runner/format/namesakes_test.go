package format

import "testing"

func TestNamesakesInAContestAreToldApart(t *testing.T) {
	entries := []Entry{
		{ID: "data", Path: "apples/data.zip"}, {ID: "data", Path: "day/data"}, {ID: "tree", Path: "day/tree"},
	}
	tellApart(entries)
	if got := entries[0].ID + " " + entries[1].ID + " " + entries[2].ID; got != "apples day-data tree" {
		t.Errorf("got %s", got)
	}
}
