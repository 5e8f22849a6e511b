package search

import (
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/problem"
)

// described returns a maker for a layout and its constraints, with one stored input if that is not "".
func described(t *testing.T, named programs, sample, layout string, constraints ...string) Maker {
	t.Helper()
	m := named.maker(t, 2)
	p := m.Task.Problem.WithDescription(layout, constraints)
	if named.reference == "" {
		p.Reference = nil
	}
	if sample != "" {
		p.Cases = []problem.Case{{Name: "sample", Sample: true, Input: problem.Text(sample)}}
	}
	m.Task, m.MaxSize = m.Task.For(p), p.LargestSize()
	return m
}

// limited is a source that ends after so many candidates, so that no test depends on the clock.
type limited struct {
	Source
	left int
}

func (l *limited) Next() *Candidate {
	l.left--
	if l.left < 0 {
		return nil
	}
	return l.Source.Next()
}

func searched(t *testing.T, options Options, name string, source Source, rounds int) *Report {
	t.Helper()
	s := New(build(t, options.Task, sourceOf(name)), options)
	s.Run(t.Context(), &limited{source, rounds}, time.Hour)
	return s.Report()
}

func TestBisectionFindsTheInputAtAStepOfTheAnswer(t *testing.T) {
	m := described(t, programs{reference: "step.c"}, "", "n", "1 <= n <= 2e9")
	report := searched(t, Options{Maker: m}, "early-step.c", m.Explorer(t.Context(), Literals{}), 5000)
	if report.Found == nil || report.Found.Text() != "1234566\n" {
		t.Errorf("%+v", report)
	}
}

func TestTheLiteralsOfASourceAreTried(t *testing.T) {
	m := described(t, programs{reference: "mute.c"}, "", "s", `chars(s, "a-z")`, "len(s) <= 50")
	literals := m.LiteralsOf(*sourceOf("needle.c"))
	if report := searched(t, Options{Maker: m}, "needle.c", m.Explorer(t.Context(), literals), 2000); report.Found == nil {
		t.Errorf("%+v", report)
	}
}

func TestARareKindOfAnswerGetsItsShareOfTheEdits(t *testing.T) {
	p := corpus{members: map[string][]*Candidate{}}
	rare, literals := &Candidate{Printed: "YES\n"}, Literals{answers: map[string]bool{"yes": true, "not": true}}
	p.add(literals.KindOf(rare), rare)
	for range 1000 {
		common := &Candidate{Printed: "NOT\n"}
		p.add(literals.KindOf(common), common)
	}
	chosen, random := 0, seeded(1, 0)
	for range 1000 {
		if p.choose(random) == rare {
			chosen++
		}
	}
	if chosen < 400 || chosen > 600 {
		t.Errorf("it was chosen %d times in 1000", chosen)
	}
}

func TestValidInputsAreLengthenedWhereAValidatorRejectsTheLargest(t *testing.T) {
	m := described(t, programs{validator: "chain.c"}, "2\n2 4\n", "n; a[n]", "1 <= n <= 1000", "1 <= a <= 1000")
	report := searched(t, Options{Maker: m}, "short.c", m.Climber(t.Context(), Literals{}), 100)
	if report.Found == nil || report.Found.Generate != nil {
		t.Fatalf("%+v", report)
	}
	if reason, err := m.Task.Validate(t.Context(), report.Found.Case); reason != "" || err != nil {
		t.Errorf("the input is invalid: %s, %v", reason, err)
	}
}

func TestShapesAreCombinedAcrossNames(t *testing.T) {
	m := described(t, programs{}, "", "n d; a[n]", "1 <= n <= 5000", "1 <= a, d <= 1e9")
	report := searched(t, Options{Maker: m}, "mixed.c", m.Climber(t.Context(), Literals{}), 2000)
	if report.Found == nil || len(report.Found.Generate) < 4 {
		t.Errorf("%+v", report)
	}
}

func TestTheClimberChangesWhatCostsTheMost(t *testing.T) {
	m := described(t, programs{}, "", "n; a[n]; b[n]; c[n]", "1 <= n <= 3000", "1 <= a, b, c <= 1e9")
	climber, wanted := m.Climber(t.Context(), Literals{}), []string{"a=middle", "b=few", "c=max"}
	for c := range All(&limited{climber, 1500}) {
		c.setInput([]byte(strings.Repeat("x", 2*maxParentBytes)))
		for _, shape := range wanted {
			if slices.Contains(c.Generate, shape) {
				c.Cost++
			}
		}
		if int(c.Cost) == len(wanted) {
			return
		}
		climber.Learn(c)
	}
	t.Errorf("it never combined %q", wanted)
}

func TestAnInputThatIsTooHardForTheReferenceIsNobodysFault(t *testing.T) {
	m := described(t, programs{reference: "brute.c"}, "", "n; a[n]", "1 <= n <= 100", "1 <= a <= 9")
	m.Patience = 50 * time.Millisecond
	report := searched(t, Options{Maker: m}, "sum.c", m.Explorer(t.Context(), Literals{}), 1000)
	if report.Found != nil || report.Fault != nil || report.TooHard == 0 || report.Runs < 200 {
		t.Errorf("%+v", report)
	}
}

func TestAFailureThatKeepsToTheSamplesComesBeforeOneThatMayBeForbidden(t *testing.T) {
	m := described(t, programs{reference: "sum.c"}, "3\n1 2 3\n", "n; a[n]", "1 <= n <= 100", "0 <= a <= 9")
	m.Task.Problem.Inferred = &problem.Inferred{HasStatement: true, Unread: []string{"No two are alike."}}
	program, err := m.Task.Build(t.Context(), *sourceOf("twice.c"), runner.BuildOptions{})
	if err != nil {
		t.Fatal(err)
	}
	report, err := Stress(t.Context(), program, Literals{}, time.Hour, Options{Maker: m, ShrinkFor: time.Hour})
	if err != nil || report.Shrunk == nil {
		t.Fatal(report, err)
	}
	values := strings.Fields(report.Shrunk.Text())[1:]
	if !slices.Equal(slices.Sorted(slices.Values(values)), []string{"1", "9"}) {
		t.Errorf("it shrank to %q", values)
	}
}
