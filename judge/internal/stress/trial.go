package stress

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"strings"
	"sync/atomic"
	"time"

	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/input"
	"example.com/cpjudge/runner/problem"
)

// maxInput bounds a generated input, which is held in memory.
const maxInput = 128 << 20

const submission = "submission"

// trial takes one input through the problem's programs. It ends with a failure,
// a fault or neither.
type trial struct {
	*tester
	args   []string // for the generator; nil if the input is given
	size   int
	input  string
	answer string
	edit   *input.Edit // what made the input, if the generator did not

	failure *Failure
	fault   *Fault
	refusal *Fault // in place of a fault, if the input is only to be left out
	started time.Time
	stage   atomic.Pointer[stage]
}

// stage is the program that a trial is running.
type stage struct {
	role, input string
	since       time.Time
}

func (t *trial) enter(role string) { t.stage.Store(&stage{role, t.input, time.Now()}) }

// blame makes an error the fault of the running program, and reports whether there was one.
func (t *trial) blame(err error) bool {
	if err != nil {
		t.fault = &Fault{Role: t.stage.Load().role, Message: err.Error(), Generate: t.args, Input: t.input}
	}
	return err != nil
}

type inputBuffer struct{ strings.Builder }

func (b *inputBuffer) Write(p []byte) (int, error) {
	if b.Len()+len(p) > maxInput {
		return 0, fmt.Errorf("the generator printed more than %d MiB; lower --max-size", maxInput>>20)
	}
	return b.Builder.Write(p)
}

// generate sets the input, and reports whether it could.
func (t *trial) generate(ctx context.Context) bool {
	t.enter("generator")
	if t.guesser != nil {
		made, err := t.guesser.Generate(t.args)
		t.input = string(made)
		return !t.blame(err)
	}
	var made inputBuffer
	c := t.Template
	c.Generate = t.args
	if err := t.task.Generate(ctx, c, &made); t.blame(err) {
		if errors.Is(err, input.ErrFiltered) { // at another size, more may pass
			t.refusal, t.fault = t.fault, nil
		}
		return false
	}
	if t.input = made.String(); t.problem.Checker.Name == "exact" || t.problem.Generator == nil {
		return true
	}
	clean, err := problem.Text(t.input).Normalised().Head(2 * maxInput)
	t.input = string(clean)
	return !t.blame(err)
}

// judge validates the input, solves it, and judges the submission on it.
func (t *trial) judge(ctx context.Context) {
	defer t.refuse()
	p := t.problem
	c := t.Template
	c.Input = problem.Text(t.input)
	t.enter("validator")
	if reason, err := t.task.Validate(ctx, c); t.blame(err) {
		return
	} else if reason != "" {
		t.enter("generator")
		t.blame(fmt.Errorf("%s made an invalid input: %s", t.generator(), reason))
		return
	}

	var answer strings.Builder
	if t.enter("reference"); p.Reference != nil && t.blame(t.task.Solve(ctx, c, &answer)) {
		return
	}
	if t.guesser != nil && t.blame(checkResult(p.Function, answer.String())) {
		return
	}
	if p.MakesAnswers() {
		t.answer = answer.String()
		c.Answer = problem.Text(t.answer)
	}
	if !t.answerIsValid(ctx, c) {
		return
	}

	t.enter(submission)
	result, err := t.verdict(ctx, c)
	if err == nil && result.Verdict == problem.WA && c.Answer != nil {
		err = t.checkAnswer(ctx, c)
	}
	if err != nil {
		t.enter(juror(p))
		t.blame(err)
	} else if result.Failed() {
		t.failure = &Failure{Input: t.input, Answer: answer.String(), Answered: c.Answer != nil, Generate: t.args, size: t.size, Result: result}
	}
}

// answerIsValid asks the answer validators, which may hold an input to a promise such as that there is a solution.
func (t *trial) answerIsValid(ctx context.Context, c problem.Case) bool {
	if c.Answer == nil || len(t.problem.AnswerValidators) == 0 {
		return true
	}
	t.enter("answer validator")
	reason, err := t.task.Validate(ctx, c)
	if reason == "" {
		return !t.blame(err)
	}
	t.enter("generator")
	t.blame(fmt.Errorf("%s made an input whose answer is invalid: %s", t.generator(), reason))
	if t.problem.Generator == nil { // a description cannot know the answer
		t.refusal, t.fault = t.fault, nil
	}
	return false
}

// generator names what makes the inputs.
func (t *tester) generator() string {
	if t.guesser != nil {
		return "the judge, going by the signature,"
	} else if t.problem.Generator == nil {
		return "the description"
	}
	return "the generator " + t.problem.Generator.Name
}

// verdict returns JE as an error.
func (t *trial) verdict(ctx context.Context, c problem.Case) (runner.Result, error) {
	options := runner.JudgeOptions{Cases: []problem.Case{WithFiles(c, t.Files)}, Warm: t.warm.Load()}
	report, err := t.task.Judge(ctx, t.program, options)
	switch {
	case err != nil:
		return runner.Result{}, err
	case options.Warm && (len(report.Results) == 0 || report.Results[0].Verdict != problem.AC):
		// Only a cold start counts. From here on failures are common, or else they come and go.
		t.warm.Store(false)
		return t.verdict(ctx, c)
	case len(report.Results) == 0:
		return runner.Result{}, errors.New(report.Message)
	case report.Results[0].Verdict == problem.JE || report.Results[0].Verdict == problem.SKIP:
		return runner.Result{}, errors.New(report.Results[0].Message)
	}
	return report.Results[0], nil
}

// WithFiles returns the case with further files.
func WithFiles(c problem.Case, files map[string]problem.Data) problem.Case {
	if len(files) > 0 {
		own := c.Files
		c.Files = maps.Clone(files)
		maps.Copy(c.Files, own)
	}
	return c
}

// checkAnswer keeps a checker that rejects even the reference from counting against the submission.
func (t *trial) checkAnswer(ctx context.Context, c problem.Case) error {
	if t.problem.Checker.Program == nil || t.problem.IsMultiPass() { // no one output shows that a multi-pass answer is right
		return nil
	}
	result, err := t.task.Check(ctx, c, c.Answer)
	if err == nil && result.Verdict != problem.AC {
		return fmt.Errorf("the checker %s does not accept the answer of the reference %s, so one of them is wrong: %s",
			t.problem.Checker.Program.Name, t.problem.Reference.Name, result.Message)
	}
	return err
}

// juror names what decides on the submission's output.
func juror(p *problem.Problem) string {
	switch {
	case p.Talks() && p.Checker.Program != nil:
		return "interactor or checker"
	case p.Talks():
		return "interactor"
	case p.Checker.Program != nil:
		return "checker"
	}
	return "reference or judge"
}
