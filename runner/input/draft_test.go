package input

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// Whatever is edited, each result is valid, each input has neighbours, and the draft stays as it was.
func TestEditsKeepToTheDescription(t *testing.T) {
	for i, text := range generations {
		t.Run(strconv.Itoa(i), func(t *testing.T) {
			t.Parallel()
			d, random := described(t, text), rand.New(rand.NewPCG(1, 2))
			guide, original := Guide{Description: d, Arguments: specOf(text).Arguments}, generated(t, d, 1, 6, "random")
			draft, err := guide.Draft(original, []int64{7, 1 << 40}, []string{"ab", "%", " "})
			if err != nil {
				t.Fatal(err)
			}
			seen := map[string]bool{}
			for n := range 400 {
				edits := []*Draft{draft.Changed(1+n%3, random), draft.Longer(0.5, random)}
				if _, to, at := draft.Slide(random); at != nil {
					edits = append(edits, at(to))
				}
				for _, edited := range slices.DeleteFunc(edits, func(e *Draft) bool { return e == nil }) {
					if !d.Allows(edited.Text) {
						t.Fatalf("%s: %q is invalid", text, edited.Text)
					}
					seen[edited.Text] = true
				}
			}
			isStuck := len(seen) < 3 && !strings.Contains(text, "c == a + b") // which hardly any edit keeps to
			if written, _ := draft.root.Write(); written != original || isStuck {
				t.Errorf("%s: %q has %d neighbours, and is now %q", text, original, len(seen), written)
			}
		})
	}
}

func TestAWordWithNoRuleGetsOnlyPlainLetters(t *testing.T) {
	draft, err := Guide{Description: described(t, "s ;; word(s)")}.Draft("abc\n", nil, []string{"X#", "zz"})
	if err != nil {
		t.Fatal(err)
	}
	all, random := "", rand.New(rand.NewPCG(1, 2))
	for range 500 {
		if edited := draft.Changed(2, random); edited != nil {
			all += edited.Text
		}
	}
	if strings.ContainsAny(all, "X#") || !strings.Contains(all, "zz") {
		t.Errorf("the edits are %.200q", all)
	}
}

func TestLikenessesAreWhatTheSamplesShare(t *testing.T) {
	d := described(t, `n k; a[n]; s ;; 0 <= n, k, a <= 99 ;; chars(s, ".S")`)
	traits, held := d.Likenesses([]string{"2 0\n3 4\nS..\n", "1 7\n5\n.S\n"}, []string{"$k$ is a lucky digit."})
	for _, want := range []string{"distinct(a)", "a > 0", `count(s, "S") >= 1`} {
		if !slices.Contains(traits, want) {
			t.Errorf("%q lacks %s", traits, want)
		}
	}
	if slices.Contains(traits, "k > 0") || !slices.Equal(held, []string{"k == 0 || k == 7", `s == ".S" || s == "S.."`}) {
		t.Errorf("%q and %q", traits, held)
	}
}
