package grade

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"syscall"

	"example.com/cpjudge/judge/internal/intake"
	"example.com/cpjudge/judge/internal/record"
	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/problem"
)

// trials runs one student's tries, for one goroutine.
type trials struct {
	*batch
	ctx    context.Context
	isLast bool // few submissions are left to fill the slots
	work   workDone
	tried  map[trial]record.Graded
}

// trial is a try on a problem's cases, or on its samples.
type trial struct {
	start       string
	task        int
	onlySamples bool
}

// workDone is the work that some trials took.
type workDone struct {
	run, reused int // cases
	built       bool
}

func (b *batch) newTrials(ctx context.Context) *trials {
	return &trials{batch: b, ctx: ctx, tried: map[trial]record.Graded{}}
}

// judge always gives a verdict.
func (r *trials) judge(t intake.Try, s *submission) record.Graded { return r.once(t, s, false) }

// passes reports whether a try passes a problem's samples or, where it has none, a few small cases.
func (r *trials) passes(t intake.Try, s *submission) bool {
	return s.takes(t) && r.once(t, s, true).Verdict == problem.AC
}

// takes reports whether a try is of the problem's kind: a program, or outputs.
func (s *submission) takes(t intake.Try) bool {
	return s.plan.contest.Tasks[s.task].IsOutputOnly() == (t.Language == intake.Outputs)
}

func (r *trials) earns(t intake.Try, s *submission) bool {
	if !s.takes(t) || !isScored(r.contest.Tasks[s.task].Problem) && !r.passes(t, s) {
		return false
	}
	result := r.judge(t, s)
	return result.Verdict == problem.AC || result.Score > 0 && !r.contest.Tasks[s.task].Scoring.Optimises()
}

// isScored reports whether a submission that fails a case may still earn something.
func isScored(p *problem.Problem) bool { return p.Scoring == problem.Points || p.Scoring.Optimises() }

// casesName says what [trials.passes] runs.
func (s *submission) casesName() string {
	if slices.ContainsFunc(s.plan.contest.Tasks[s.task].Cases, func(c problem.Case) bool { return c.Sample }) {
		return "samples"
	}
	return "small cases"
}

// faultOf says why a try's failure on some problems' samples shows nothing, or returns "".
func (r *trials) faultOf(t intake.Try, among []*submission) string {
	for _, s := range among {
		switch r.once(t, s, true).Verdict {
		case problem.JE:
			return "could not be tried on " + s.id + ", as its language is not installed or the problem is broken"
		case problem.CE:
			return "does not compile"
		}
	}
	return ""
}

func (r *trials) once(t intake.Try, s *submission, onlySamples bool) record.Graded {
	key := trial{t.Start, s.task, onlySamples}
	if result, known := r.tried[key]; known {
		return result
	}
	t = r.resolve(t, s)
	result := r.run(t, s, onlySamples)
	if result.Verdict == problem.CE && t.Parts == nil {
		// The language is a guess, so only passing the samples bears it out.
		if other, is := t.Relabelled(); is && r.run(other, s, true).Verdict == problem.AC {
			result = r.run(other, s, onlySamples)
			result.Mislabelled = true
		}
	}
	r.tried[key] = result
	return result
}

// resolve returns a try as it builds: with its parts, or as its first file alone.
func (r *trials) resolve(t intake.Try, s *submission) intake.Try {
	if t.Alone == nil || r.contest.Tasks[s.task].Err != nil {
		return t
	}
	if (t.AloneFirst || !r.builds(t.Source, s)) && r.builds(*t.Alone, s) {
		if !t.AloneFirst {
			t.Drafts = t.Parts
		}
		t.Source, t.Parts = *t.Alone, nil
	}
	t.Alone = nil
	return t
}

// builds is false only for CE. Judging reports any other fault.
func (r *trials) builds(src problem.Source, s *submission) bool {
	program, err := r.build(src, s)
	return err == nil && program.Failure == "" || err != nil && !isBadSource(err)
}

func (r *trials) build(src problem.Source, s *submission) (*runner.Program, error) {
	program, err := r.runner.Build(r.ctx, r.contest.Tasks[s.task].Problem, src, r.contest.Build)
	r.work.built = r.work.built || err == nil && program.BuildTime > 0
	return program, err
}

func (r *trials) run(t intake.Try, s *submission, onlySamples bool) record.Graded {
	if err := r.contest.Tasks[s.task].Err; err != nil {
		return s.unjudged(t, problem.JE, err)
	}
	program, err := r.build(t.Source, s)
	if isBadSource(err) {
		return s.unjudged(t, problem.CE, err)
	}
	task := r.loaded[s.task]()
	if err = cmp.Or(err, task.err); err != nil {
		return s.unjudged(t, problem.JE, err)
	}
	failFast := onlySamples || !isScored(task.Problem)
	options := runner.JudgeOptions{FailFast: failFast, Serial: failFast && !r.isLast}
	if onlySamples {
		options.Cases = task.samples()
	}
	report, err := task.Judge(r.ctx, program, options)
	if err != nil {
		return s.unjudged(t, problem.JE, err)
	}
	r.note(t, s, report, onlySamples)
	if onlySamples { // a group's rules may give the whole another verdict than that of its cases
		return record.Graded{Entry: record.Entry{Verdict: verdictOnCases(report)}}
	}
	return record.GradedOf(s.student.Name, task.Problem, task.tests, program, report)
}

// note counts the cases of a judgement. One that has just been run as a sample counts as run here, and only here.
func (r *trials) note(t intake.Try, s *submission, report *runner.Report, onlySamples bool) {
	for _, result := range report.Results {
		key := [3]string{t.Start, s.id, result.Case}
		_, isNew := r.sampled.Load(key)
		switch {
		case result.Verdict == problem.SKIP && !result.Remembered, onlySamples && result.Remembered:
		case onlySamples:
			r.sampled.Store(key, true)
		case result.Remembered && !isNew:
			r.work.reused++
		default:
			r.work.run++
		}
	}
}

func verdictOnCases(report *runner.Report) problem.Verdict {
	if len(report.Results) == 0 {
		return report.Verdict
	}
	for _, result := range report.Results {
		if result.Verdict != problem.AC {
			return result.Verdict
		}
	}
	return problem.AC
}

func (s *submission) unjudged(t intake.Try, verdict problem.Verdict, err error) record.Graded {
	return record.Graded{Entry: record.Entry{
		Problem: s.id, Contestant: s.student.Name, Submission: t.Source.Name,
		Verdict: verdict, Message: err.Error(), Cases: []record.CaseEntry{},
	}}
}

// samplesOf returns the samples among some tests or, if there are none, the smallest of the first.
func samplesOf(tests []problem.Test) (cases []problem.Case) {
	for _, test := range tests {
		if test.Sample {
			cases = append(cases, test.Case)
		}
	}
	if cases != nil {
		return cases
	}
	const few, searched, large = 3, 50, 1 << 16
	sizes := map[string]int{}
	for _, test := range tests[:min(len(tests), searched)] {
		head, _ := test.Input.Head(large) // judging reports what cannot be read
		cases, sizes[test.Name] = append(cases, test.Case), len(head)
	}
	slices.SortStableFunc(cases, func(a, b problem.Case) int { return sizes[a.Name] - sizes[b.Name] })
	return cases[:min(len(cases), few)]
}

// isBadSource reports whether a build failed for its source, and not for a fault of the machine in reading that.
func isBadSource(err error) bool {
	errno, isErrno := errors.AsType[syscall.Errno](err)
	ofPaths := []syscall.Errno{syscall.ENOENT, syscall.ENOTDIR, syscall.EISDIR, syscall.ELOOP, syscall.ENAMETOOLONG}
	return errors.Is(err, runner.ErrBadSource) && (!isErrno || slices.Contains(ofPaths, errno))
}
