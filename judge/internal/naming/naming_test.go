package naming

import (
	"strings"
	"testing"
)

func catalogue() *Catalogue {
	return NewCatalogue([]Problem{
		{"pairs", "A", "Counting Twins"}, {"sum", "B", ""}, {"max-sum", "C", ""}, {"task1", "", ""}, {"task11", "", ""},
		{"ex02", "", ""},
	})
}

func TestProblemsAndAuthors(t *testing.T) {
	for name, want := range map[string]string{
		"PAIRS":                "pairs! ",
		"MaxSum":               "max-sum! ",
		"max_sum (2)":          "max-sum! ",
		"CountingTwins":        "pairs! ",
		"Problem A":            "pairs! ",
		"problemB_final":       "sum! ",
		"GusHall_pairs":        "pairs GusHall",
		"张三pairs":              "pairs 张三",
		"sum-ann-v2":           "sum ann",
		"hw1_pairs_ann":        "pairs ann",
		"ann_b_pairs":          "pairs ann_b",
		"Ann Lee - Problem C":  "max-sum Ann Lee",
		"pairs_and_sum":        "pairs,sum pairs_and",
		"task1-1":              "task1! ",
		"task_11":              "task11! ",
		"Task01":               "task1! ",
		"Ex2":                  "ex02! ",
		"ex20":                 " ",
		"summary":              " summary",
		"a2":                   " a2",
		"ann_2026-09-01_10-00": " ann",
		"lee-2":                " lee-2",
	} {
		said := catalogue().Read(name)
		got := strings.Join(said.Problems, ",") + map[bool]string{true: "!"}[said.IsExact] + " " + said.Author
		if got != want {
			t.Errorf("%s gave %q, want %q", name, got, want)
		}
	}
	if said := catalogue().Read("Ann B hw", Words("Ann B")...); said.Problems != nil {
		t.Errorf("the owner's initial stands for %v", said.Problems)
	}
}

func TestPlaces(t *testing.T) {
	for name, want := range map[string]string{"CS101-Pairs-551": "pairs", "b": "sum", "Task B": "sum", "Section B": "", "1B": ""} {
		if got := catalogue().Place(name); got != want {
			t.Errorf("%s is for %q, want %q", name, got, want)
		}
	}
}

func TestVersions(t *testing.T) {
	// < is sure, ≤ is only suggested, and ? is no order.
	for _, row := range []string{
		"pairs < pairs (1)", "pairs < pairs-1", "pairs < A_v2", "pairs_v9 < pairs_v10", "pairs2 < pairs3", "delivery-9 < delivery-10",
		"2026-9-30 < 2026-10-01", "x_2026-09-01T09-00 < x_2026-09-01T10-00",
		"pairs ≤ pairs_final", "old ≤ pairs", "q1 ≤ q2", "main ≤ main-1",
		"pairs ? pairs_v1", "pairs ? pairs_2026-09-01", "pairs_1001 ? pairs_1002", "pairs_30-09 ? pairs_01-10", "fast_v1 ? slow_v2",
	} {
		sign := "?"
		for _, other := range []string{"<", "≤"} {
			if strings.Contains(row, other) {
				sign = other
			}
		}
		first, second, _ := strings.Cut(row, " "+sign+" ")
		a, b := catalogue().Read(first).Version, catalogue().Read(second).Version
		order, isSure := Compare(a, b)
		if back, _ := Compare(b, a); back != -order || order > 0 || (order == 0) != (sign == "?") || order != 0 && isSure != (sign == "<") {
			t.Errorf("%s gave %d, sure: %v", row, order, isSure)
		}
	}
}

func TestResemblance(t *testing.T) {
	for name, want := range map[string]bool{
		"ann": true, "A. Lee": true, "alee99": true, "leeann": true, "Ann Marie Lee": true, "ann_final": true,
		"Ann Smith": false, "bo": false, "1001": false, "": false,
	} {
		if got := Resemble(name, "Ann Lee"); got != want {
			t.Errorf("%q and Ann Lee gave %v", name, got)
		}
	}
	if Resemble("student1", "student2") {
		t.Error("student1 is not student2")
	}
}

func FuzzRead(f *testing.F) {
	for _, seed := range []string{"Ann_pairs-1 (2)", "AB\u0301c 2026-1-1t", "q1_hw2", "\xff1ǅa", "-1"} {
		f.Add(seed)
	}
	c := catalogue()
	f.Fuzz(func(t *testing.T, name string) {
		if said := c.Read(name, "ann", "b"); !strings.Contains(Tidy(name), said.Author) {
			t.Errorf("%q has the author %q", name, said.Author)
		}
		if !Resemble(name, name) && Words(name) != nil {
			t.Errorf("%q is not like itself", name)
		}
		Numbered(name)
	})
}
