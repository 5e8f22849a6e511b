package kind

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"example.com/cpjudge/runner/build/program"
	"example.com/cpjudge/runner/jury/protocol"
	"example.com/cpjudge/runner/problem"
	"example.com/cpjudge/runner/sandbox"
	"example.com/cpjudge/runner/sandbox/blame"
	"example.com/cpjudge/runner/sandbox/slots"
)

// juryRun is one run of a checker or an interactor.
type juryRun struct {
	*juror
	jury     *Jury
	boxed    *slots.Program
	command  sandbox.Command
	isScorer bool // it is called as AtCoder's tools are, with no answer
}

// call readies a run of one of the jury's programs on the trial's case.
func (t *Trial) call(j *juror) *juryRun {
	run := &juryRun{juror: j, jury: t.Jury, boxed: j.Boxed(t.Jury.Limits, juryFiles), isScorer: t.Jury.protocol.IsTool}
	run.command = sandbox.Command{
		Args: j.Call.ArgsWith(t.checkerArgs()), Limits: program.BoxLimits(t.Jury.Limits),
		Get: slices.Clip(j.Call.Reports),
	}
	if j.Call.Shell != "" {
		run.boxed = j.BoxedInShell(t.Jury.Limits, juryFiles, j.Call.Shell)
	}
	t.files.Put(&run.command, t.Case.Files)
	t.files.Put(&run.command, t.filesFor(j))
	if folder := j.Call.Feedback; folder != "" {
		run.command.Put[folder] = nil
		if t.mayGoOn() {
			run.command.Get = []string{folder}
		}
	}
	return run
}

// party is the jury's program, as it runs beside a solution.
func (run *juryRun) party(solution slots.Party) slots.Party {
	command := run.command
	// Its clock must outlast the solution's, however that is stretched.
	command.Limits.Wall += command.Limits.CPU + 10*solution.Command.Limits.Wall
	failed := func(ended slots.Ending) bool { return rejects(run.rule(ended)) }
	return slots.Party{Program: run.boxed, Command: command, Failed: failed}
}

// rule reads what the program decided. Anything but a clear decision is JE.
func (run *juryRun) rule(ended slots.Ending) problem.Outcome {
	stderr := run.Rename(string(ended.Stderr))
	said := protocol.Ending{
		Exit: ended.Exit, Stdout: head(problem.Opened(run.command.Stdout), maxMessage), Stderr: stderr,
		Crashed: run.Language.Crashed(stderr), Files: map[string]string{},
	}
	for name, file := range ended.Files {
		said.Files[name] = head(problem.Opened(file), maxMessage)
	}
	ruling, err := protocol.Ruling{}, protocol.ErrNoRuling
	if ended.Fault == blame.Nobody && ended.Hit == "" && !run.ThreadCrashed(ended) {
		ruling, err = run.jury.protocol.Rule(said)
	}
	if errors.Is(err, protocol.ErrNoRuling) {
		usage := program.UsageOf(ended.Usage)
		usage.Stderr = cmp.Or(stderr, said.Stdout)
		err = errors.New(usage.Failure())
	}
	if err != nil {
		return problem.Outcome{Verdict: problem.JE, Message: fmt.Sprintf("the %s %s %v", run.role, run.Name, err)}
	}
	if ruling.Accepted && ruling.Points == nil && run.jury.Problem.TakesScores() {
		ruling = run.scored(ruling, stderr+"\n"+tail(run.command.Stdout))
	}
	message := strings.TrimSpace(ruling.Message)
	message = message[:min(len(message), maxMessage)]
	o := problem.Outcome{Verdict: problem.AC, Message: message, Points: ruling.Points, Share: ruling.Share}
	if !ruling.Accepted {
		o.Verdict = problem.WA
	}
	if ruling.Stated != "" {
		o.Verdict, o.Stated = problem.Verdict(ruling.Stated), true
	}
	if rejects(o) && o.Message == "" {
		o.Message = "rejected by the " + run.role
	}
	return o
}

// tail returns the end of a file that may be nil.
func tail(file *os.File) string {
	size := program.SizeOf(file)
	text := make([]byte, min(size, 64<<10))
	n, _ := file.ReadAt(text, size-int64(len(text))) // what cannot be read holds no score
	return string(text[:n])
}

// isScored reports whether an outcome will be AC once its points are taken for its score.
func (t *Trial) isScored(o problem.Outcome) bool {
	return o.Points != nil && t.Jury.Problem.Scoring.Optimises()
}

// rejects reports whether an outcome is a failure however its points are weighed.
func rejects(o problem.Outcome) bool { return o.Verdict != problem.AC && o.Points == nil }

// head returns the start of data that is only shown or parsed, so that less will do.
func head(data problem.Data, n int64) string {
	text, _ := data.Head(n)
	return string(text)
}
