package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"example.com/cpjudge/judge/internal/convert"
	"example.com/cpjudge/judge/internal/record"
	"example.com/cpjudge/judge/internal/report"
	"example.com/cpjudge/runner"
)

// converter writes a problem in another format. index is its place in its contest.
type converter func(task *runner.Task, index int) (*convert.Result, error)

// lossCheck says, without writing anything, why a problem would be refused.
type lossCheck func(task *runner.Task) error

// convert opens a problem, has write convert it, and reports the result.
func (a *app) convert(name, verb string, write converter) error {
	p, err := a.open(name)
	if err != nil {
		return err
	}
	return a.withRunner(func(r *runner.Runner) error {
		result, err := a.convertOne(r.Load(p), 0, verb, write)
		if err != nil {
			return err
		}
		return a.printJSON(struct {
			record.Header
			*convert.Result
		}{record.HeaderOf(r), result})
	})
}

func (a *app) convertOne(task *runner.Task, index int, verb string, write converter) (*convert.Result, error) {
	p := task.Problem
	a.warn(p)
	task, err := a.readyToJudge(a.cmd.Context(), task)
	if err != nil {
		return nil, err
	}
	a.out.Progressf("%s: writing %s…", p.ID, report.Count(len(p.Cases), "case"))
	result, err := write(task, index)
	if err == nil {
		a.out.Converted(verb, result)
	}
	return result, err
}

// convertFlags belong to the commands that convert.
func (a *app) convertFlags(cmd *cobra.Command, lossy *bool) {
	cmd.Flags().BoolVar(lossy, "lossy", false, "convert even if a verdict or a score could change")
	a.jsonFlag(cmd)
	a.runnerFlags(cmd)
	a.problemFlags(cmd)
}

// convertAll is convert for a contest. If check finds losses in any problem, none is converted.
// A problem that fails in another way stops no other, and makes the status broken.
func (a *app) convertAll(contest *runner.Contest, verb string, check lossCheck, write converter) error {
	return a.withRunner(func(r *runner.Runner) error {
		all := a.problemsOf(contest)
		tasks, faults := make([]*runner.Task, len(all)), make([]error, len(all))
		var losses []error
		for i, one := range all {
			p, err := a.openOne(one)
			if err != nil {
				faults[i] = err
				continue
			}
			tasks[i] = r.Load(p)
			if lost, ok := errors.AsType[*convert.LossError](check(tasks[i])); ok {
				losses = append(losses, lost)
			}
		}
		if losses != nil {
			return errors.Join(append(losses, fmt.Errorf("no problem was %s", verb))...)
		}
		var exit status
		results := []*convert.Result{}
		for i, one := range all {
			var result *convert.Result
			err := faults[i]
			if err == nil {
				result, err = a.convertOne(tasks[i], i, verb, write)
			}
			switch {
			case a.cmd.Context().Err() != nil:
				return a.cmd.Context().Err()
			case err != nil:
				a.out.Error(fmt.Errorf("%s was not %s: %w", one.ID, verb, err))
				exit = broken
			default:
				results = append(results, result)
			}
		}
		if err := a.printJSON(struct {
			record.Header
			Problems []*convert.Result `json:"problems"`
		}{record.HeaderOf(r), results}); err != nil {
			return err
		}
		return exit.orNil()
	})
}
