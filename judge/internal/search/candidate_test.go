package search

import (
	"errors"
	"strings"
	"testing"

	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/problem"
)

func TestAFaultNamesTheRoleThatFailed(t *testing.T) {
	for _, test := range []struct {
		programs
		guessed bool
		role    Role
		message string
		leftOut bool
	}{
		{programs{generator: "crash.c"}, false, Generator, "was killed by SIGABRT", false},
		{programs{generator: "fixed.c", validator: "reject.c"}, false, Generator,
			"the generator fixed.c made an invalid input: the validator reject.c exited with status 1", false},
		{programs{generator: "fixed.c", validator: "mistake.c"}, false, Validator, "mistake.c does not compile", false},
		{programs{reference: "crash.c"}, false, Reference, "the reference crash.c was killed", false},
		{programs{reference: "crash.c"}, true, Reference, "the reference crash.c was killed", true},
		{programs{reference: "sum.c", answerValidator: "reject.c"}, false, Generator,
			"the description made an input whose answer is invalid", true},
		{programs{generator: "fixed.c", reference: "sum.c", answerValidator: "reject.c"}, false, Generator,
			"the generator fixed.c made an input whose answer is invalid", false},
		{programs{reference: "sum.c", answerValidator: "mistake.c"}, false, AnswerValidator, "does not compile", false},
		{programs{reference: "sum.c", checker: "crash.c"}, false, "checker", "crash.c", false},
		{programs{reference: "sum.c", checker: "reject.c"}, false, "checker",
			"reject.c does not accept the answer of the reference sum.c", false},
	} {
		m := test.maker(t, 1)
		if test.guessed {
			m.Task.Problem.Inferred = &problem.Inferred{}
		}
		subject := Subject{Program: build(t, m.Task, sourceOf("sum.c"))}
		c := m.Nth(0, 1)
		if m.Generate(t.Context(), c) {
			(&tester{Options: Options{Maker: m}, subject: subject, problem: m.Task.Problem}).try(t.Context(), c)
		}
		f := c.Fault
		if f == nil || f.Role != test.role || f.LeftOut != test.leftOut || !strings.Contains(f.Err.Error(), test.message) {
			t.Errorf("%+v: %+v", test, f)
		} else if namesCall := errors.As(f.Err, new(*runner.GeneratorError)); namesCall != (test.generator == "crash.c") {
			t.Errorf("%+v: the error is a %T", test, f.Err)
		}
	}
}

func TestACandidateIsTheSameInMemoryAndInTheCache(t *testing.T) {
	m := programs{generator: "fixed.c", reference: "sum.c"}.maker(t, 1)
	for _, cached := range []bool{false, true} {
		c := m.Nth(0, 1)
		if !m.Generate(t.Context(), c) || !m.Validate(t.Context(), c) || !m.Solve(t.Context(), c) {
			t.Fatal(c.Fault)
		}
		if cached && m.Store(c) != nil {
			t.Fatal("it was not stored")
		}
		answer, _ := c.Answer.Head(10)
		if c.Text() != "1\n5\n" || c.Digest != m.Given("1\n5\n").Digest || string(answer) != "5\n" {
			t.Errorf("cached %v: %q has the answer %q", cached, c.Text(), answer)
		}
	}
}

func TestAGeneratorVariesIfItsArgumentsDoNotFixItsInput(t *testing.T) {
	for generator, want := range map[string]bool{"list.c": false, "fixed.c": false, "random.c": true} {
		m := programs{generator: generator}.maker(t, 1)
		c := m.Nth(0, 5)
		m.Generate(t.Context(), c)
		if got, err := m.Varies(t.Context(), c); got != want || err != nil {
			t.Errorf("%s: %v, %v", generator, got, err)
		}
	}
}
