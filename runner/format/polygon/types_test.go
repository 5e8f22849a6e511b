package polygon

import "testing"

func TestPolygonDelphi(t *testing.T) {
	if got := languageTyped("delphi.7") + " " + standardTyped("delphi.7"); got != "pascal Delphi" {
		t.Errorf("got %s", got)
	}
}
