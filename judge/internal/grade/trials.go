package grade

import (
	"cmp"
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
	isLast bool // few submissions are left to fill the slots
	tried  map[trial]record.Graded

	effort                float64 // that was expected
	casesRun, casesReused int
	hasBuilt              bool
}

// trial is a try on a problem's cases, or on its samples.
type trial struct {
	start       string
	task        *task
	onlySamples bool
}

func (b *batch) newTrials() *trials { return &trials{batch: b, tried: map[trial]record.Graded{}} }

// judge always gives a verdict.
func (r *trials) judge(t intake.Try, s *submission) record.Graded { return r.once(t, s, false) }

// passes reports whether a try passes a problem's samples or, where it has none, a few small cases.
func (r *trials) passes(t intake.Try, s *submission) bool {
	return s.task.takes(t) && r.once(t, s, true).Verdict == problem.AC
}

func (r *trials) earns(t intake.Try, s *submission) bool {
	if !s.task.takes(t) || !s.task.isScored() && !r.passes(t, s) {
		return false
	}
	result := r.judge(t, s)
	return result.Verdict == problem.AC || result.Score > 0 && !s.task.Scoring.Optimises()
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
	if t.Alone == nil || s.task.broken != nil {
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
	program, err := r.runner.Build(r.ctx, s.task.Problem, src, r.contest.Build)
	r.hasBuilt = r.hasBuilt || err == nil && program.BuildTime > 0
	return program, err
}

func (r *trials) run(t intake.Try, s *submission, onlySamples bool) record.Graded {
	task := s.task
	if task.broken != nil {
		return s.unjudged(t, problem.JE, task.broken)
	}
	program, err := r.build(t.Source, s)
	if isBadSource(err) {
		return s.unjudged(t, problem.CE, err)
	}
	if err := cmp.Or(err, task.load(r.ctx, r.runner)); err != nil {
		return s.unjudged(t, problem.JE, err)
	}
	failFast := onlySamples || !task.isScored()
	options := runner.JudgeOptions{FailFast: failFast, Serial: failFast && !r.isLast}
	if onlySamples {
		options.Cases = task.samples()
	}
	report, err := task.judge.Judge(r.ctx, program, options)
	if err != nil {
		return s.unjudged(t, problem.JE, err)
	}
	r.note(t, s, report, onlySamples)
	if onlySamples { // a group's rules may give the whole another verdict than that of its cases
		return record.Graded{Entry: record.Entry{Verdict: verdictOnCases(report)}}
	}
	return record.GradedOf(s.student.Name, task.judge.Problem, task.tests, program, report)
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
			r.casesReused++
		default:
			r.casesRun++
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

// isBadSource reports whether a build failed for its source, and not for a fault of the machine in reading that.
func isBadSource(err error) bool {
	errno, isErrno := errors.AsType[syscall.Errno](err)
	ofPaths := []syscall.Errno{syscall.ENOENT, syscall.ENOTDIR, syscall.EISDIR, syscall.ELOOP, syscall.ENAMETOOLONG}
	return errors.Is(err, runner.ErrBadSource) && (!isErrno || slices.Contains(ofPaths, errno))
}
