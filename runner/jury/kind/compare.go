package kind

import (
	"bytes"
	"cmp"
	"io"

	"example.com/cpjudge/runner/jury/checker"
	"example.com/cpjudge/runner/problem"
)

// compare is the built-in checker.
func (t *Trial) compare(output problem.Data) (problem.Outcome, error) {
	spec, answer := t.Jury.Problem.Checker, t.Case.Answer
	spec.Name, spec.Args = cmp.Or(t.Jury.Standard, spec.Name), t.checkerArgs()
	if answer == nil && t.Jury.Standard == "" {
		return noAnswer, nil
	} else if answer == nil {
		answer = problem.Text("") // as the program would get
	}
	outcome, err := t.compareAny(spec, output, answer)
	if err == nil && outcome.Verdict == problem.WA {
		outcome.Message = cmp.Or(t.inValues(spec, output, answer), outcome.Message) + t.orderHint(spec, output, answer)
	}
	return outcome, err
}

// maxExplained is the largest answer that is read into values, only to word a message.
const maxExplained = 4 << 20

// inValues says how a function's wrong result differs. It may return "".
func (t *Trial) inValues(spec problem.Checker, output, answer problem.Data) string {
	if t.Submission == nil || !t.Submission.Function || !comparesValues(spec) {
		return ""
	}
	want, err := answer.Head(maxExplained)
	if err != nil || len(want) == maxExplained {
		return ""
	}
	difference, _ := problem.Read(output, func(got io.Reader) (string, error) { // the verdict stands without it
		return checker.Explain(spec, t.Jury.Problem.Function, got, bytes.NewReader(want))
	})
	return difference
}

func comparesValues(spec problem.Checker) bool { return spec.Name == "tokens" || spec.Name == "lines" }

// orderHint says so if a function's wrong result would be right in another order.
func (t *Trial) orderHint(spec problem.Checker, output, answer problem.Data) string {
	function := t.Jury.Problem.Function
	if function == nil || !comparesValues(spec) {
		return ""
	}
	_, result := function.Types()
	_, lists := result.Leaf()
	for spec.FreeOrder < len(lists) {
		order := "any"
		if spec.FreeOrder++; spec.FreeOrder > 1 {
			order, spec.FreeOrder = "any-nested", len(lists)
		}
		if outcome, err := t.compareAny(spec, output, answer); err == nil && outcome.Verdict == problem.AC {
			return "; only the order differs, which --order " + order + " would allow"
		}
	}
	return ""
}

func (t *Trial) compareAny(spec problem.Checker, output, answer problem.Data) (problem.Outcome, error) {
	return t.withAnyAnswer(answer, func(one problem.Data) (problem.Outcome, error) {
		return t.compareOne(spec, output, one)
	})
}

func (t *Trial) compareOne(spec problem.Checker, output, answer problem.Data) (problem.Outcome, error) {
	comparison, err := checker.New(spec, t.Jury.Problem.Function)
	if err != nil {
		return problem.Outcome{}, err
	}
	d, err := problem.Read(output, func(got io.Reader) (checker.Difference, error) {
		return problem.Read(answer, func(want io.Reader) (checker.Difference, error) {
			return comparison.FirstDifference(got, want)
		})
	})
	outcome := problem.Outcome{Verdict: problem.WA, Message: d.Message, DiffersInCase: d.OnlyInCase}
	if d.Share > 0 {
		outcome.Share = &d.Share
	} else if d.Message == "" {
		outcome.Verdict = problem.AC
	}
	return outcome, err
}
