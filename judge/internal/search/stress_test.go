package search

import (
	"slices"
	"strings"
	"testing"
	"time"
)

// stressed searches until a failure, or with no time for one round.
func stressed(t *testing.T, m Maker, name string, limit time.Duration) *Report {
	t.Helper()
	options := Options{Maker: m, ShrinkFor: time.Hour}
	report, err := Stress(t.Context(), build(t, m.Task, sourceOf(name)), Literals{}, limit, options)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func TestTheSeedFixesWhatIsFoundWhateverTheJobs(t *testing.T) {
	named := programs{reference: "sum.c"}
	one := stressed(t, named.maker(t, 1), "no-nine.c", time.Hour)
	three := stressed(t, named.maker(t, 3), "no-nine.c", time.Hour)
	if one.Shrunk.Text() != "1\n9\n" || one.Sound != one.Shrunk || one.Notes != nil {
		t.Errorf("it shrank to %q: %+v", one.Shrunk.Text(), one)
	}
	if one.Runs != three.Runs || one.Tries != three.Tries || !slices.Equal(one.Found.Generate, three.Found.Generate) {
		t.Errorf("one job gave %+v, and three %+v", one, three)
	}
}

func TestOnlyWhatIsGeneratedOrCheckedIsSound(t *testing.T) {
	for validator, wantNotes := range map[string]int{"": 1, "mute.c": 0} {
		m := programs{generator: "fixed.c", reference: "sum.c", validator: validator}.maker(t, 2)
		report := stressed(t, m, "mute.c", time.Hour)
		isEdited := report.Shrunk.Generate == nil
		if !isEdited || len(report.Notes) != wantNotes || (report.Sound == report.Found) != (validator == "") {
			t.Errorf("with the validator %q: %+v", validator, report)
		}
	}
}

func TestShrinkingKeepsToTheAnswerValidator(t *testing.T) {
	m := programs{reference: "sum.c", answerValidator: "even.c"}.maker(t, 2)
	if report := stressed(t, m, "mute.c", time.Hour); report.Shrunk.Text() != "1\n2\n" {
		t.Errorf("it shrank to %q", report.Shrunk.Text())
	}
}

func TestASearchThatTestsNothingIsInconclusive(t *testing.T) {
	for want, named := range map[string]programs{
		"fixed.c prints the same input whatever its arguments": {generator: "fixed.c", reference: "mute.c"},
		"the reference mute.c printed nothing":                 {generator: "list.c", reference: "mute.c"},
		"the validator rejects nearly all":                     {reference: "sum.c", validator: "reject.c"},
		"1 of the 1 inputs were left out":                      {reference: "sum.c", answerValidator: "reject.c"},
	} {
		report := stressed(t, named.maker(t, 1), "mute.c", 0)
		if !report.Inconclusive || !strings.Contains(report.Fault.Err.Error(), want) {
			t.Errorf("%+v: %+v", named, report.Fault)
		}
	}
}
