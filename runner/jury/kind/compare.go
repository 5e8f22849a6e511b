package kind

import (
	"bufio"
	"bytes"
	"cmp"
	"hash/maphash"
	"io"
	"strings"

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
	if err == nil && outcome.Verdict == problem.WA && t.mayBeRight(spec, output, answer) {
		return problem.Outcome{Verdict: problem.SKIP, Message: undecided[t.Jury.Problem.Answers]}, nil
	} else if err == nil && outcome.Verdict == problem.WA {
		outcome.Message = cmp.Or(t.inValues(spec, output, answer), outcome.Message) + t.orderHint(spec, output, answer)
	}
	return outcome, err
}

var undecided = map[problem.Answers]string{
	problem.Near:           "not judged: the output is near the answer; " + problem.Near.Advice(),
	problem.AnyOrder:       "not judged: only the order differs, which may be allowed",
	problem.SeveralAnswers: "not judged: the output differs, but several answers may be right",
}

// loosestTolerance is far above what statements usually allow, as a doubt costs less than a wrong verdict.
const loosestTolerance = 0.1

// mayBeRight reports whether only a checker could say that an output which differs is wrong.
func (t *Trial) mayBeRight(spec problem.Checker, output, answer problem.Data) bool {
	switch p := t.Jury.Problem; {
	case p.Answers == "" || p.Checker.Program != nil:
		return false
	case p.Answers == problem.Near:
		spec.Tolerance, spec.IgnoreCase = loosestTolerance, true
		outcome, err := t.compareAny(spec, output, answer)
		return err != nil || outcome.Verdict == problem.AC
	case p.Answers == problem.AnyOrder && p.Checker.Tolerance == 0:
		got, gotErr := problem.Read(output, unorderedHash)
		want, wantErr := problem.Read(answer, unorderedHash)
		return got == want || gotErr != nil || wantErr != nil
	}
	got, want := decisions[firstLine(output)], decisions[firstLine(answer)]
	return got*want >= 0
}

// decisions are the words with which an answer says whether there is a solution. All right answers agree on that.
var decisions = map[string]int{"yes": 1, "possible": 1, "no": -1, "impossible": -1}

// firstLine returns an output's first line, trimmed and in lower case, if that is short.
func firstLine(output problem.Data) string {
	line, _, _ := strings.Cut(strings.TrimSpace(head(output, 64)), "\n")
	return strings.ToLower(strings.TrimSpace(line))
}

// unorderedHash is the same for the same words in any order and letter case.
func unorderedHash(r io.Reader) (sum uint64, _ error) {
	words := bufio.NewScanner(r)
	words.Split(bufio.ScanWords)
	for words.Scan() {
		sum += maphash.Bytes(hashSeed, bytes.ToLower(words.Bytes()))
	}
	return sum, words.Err()
}

var hashSeed = maphash.MakeSeed()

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
	if function == nil || !comparesValues(spec) || t.Jury.Problem.Statement != nil { // a page says where it is free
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
			return "; only the order differs, so give --order " + order + " if the statement allows that"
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
	outcome := problem.Outcome{Verdict: problem.WA, Message: d.Message, DiffersInCase: d.OnlyInCase, DiffersAt: d.At}
	if d.Share > 0 {
		outcome.Share = &d.Share
	} else if d.Message == "" {
		outcome.Verdict = problem.AC
	}
	return outcome, err
}
