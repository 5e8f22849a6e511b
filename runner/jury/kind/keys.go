package kind

import (
	"fmt"
	"slices"

	"example.com/cpjudge/runner/files/text"
	"example.com/cpjudge/runner/jury/protocol"
	"example.com/cpjudge/runner/problem"
)

// Keys are the settings that choose a kind, one by one, as problems.toml and the flags give them.
type Keys struct {
	Interactor                *problem.Source
	OutputOnly                bool
	Passes, InteractivePasses int
	Processes                 int
	FIFOs, NumbersLoneProcess bool
}

// KeysOf returns the keys that choose a kind.
func KeysOf(kind problem.Kind) Keys {
	switch k := kind.(type) {
	case problem.OutputOnly:
		return Keys{OutputOnly: true}
	case problem.Interactive:
		return Keys{Interactor: k.Interactor}
	case problem.MultiPass:
		return Keys{Interactor: k.Interactor, Passes: k.Passes, InteractivePasses: k.InteractivePasses}
	case problem.Communication:
		return Keys{
			Interactor: k.Manager, Processes: k.Processes, FIFOs: k.FIFOs, NumbersLoneProcess: k.NumbersLoneProcess,
		}
	}
	return Keys{}
}

// Kind returns the kind that the keys choose under a protocol. They must have no conflict.
func (k Keys) Kind(protocolName string) problem.Kind {
	switch calls := protocol.Named(protocolName); {
	case k.OutputOnly:
		return problem.OutputOnly{}
	case k.Passes > 1:
		return problem.MultiPass{
			Passes: k.Passes, RunsEveryPass: calls.RunsEveryPass,
			Interactor: k.Interactor, InteractivePasses: k.InteractivePasses,
		}
	case k.Interactor == nil:
		return problem.Batch{}
	case calls.Manages:
		return problem.Communication{
			Manager: k.Interactor, Processes: k.Processes, FIFOs: k.FIFOs, NumbersLoneProcess: k.NumbersLoneProcess,
		}
	}
	return problem.Interactive{Interactor: k.Interactor}
}

// Conflict is a key that cannot work with the others.
type Conflict struct{ Key, Reason string }

func (c *Conflict) Error() string { return fmt.Sprintf("the setting %s %s", c.Key, c.Reason) }

// Settle gives a problem that is being made the kind that the keys choose, unless they conflict with it.
func (k Keys) Settle(p *problem.Problem) error {
	if conflict := k.Conflict(p); conflict != nil {
		return conflict
	}
	p.Kind = k.Kind(p.Protocol)
	return nil
}

// CheckSettings returns a [*Conflict] if one of a problem's settings cannot work with its kind, or with the others.
func CheckSettings(p *problem.Problem) error {
	if conflict := KeysOf(p.Kind).Conflict(p); conflict != nil {
		return conflict
	}
	return nil
}

const maxPasses, maxProcesses = 1000, 64

var macroDefinition = text.Regexp(`^[A-Za-z_]\w*(=[\w.+-]*)?$`)

func isNoMacro(define string) bool { return !macroDefinition().MatchString(define) }

// Conflict returns the first that p would have with these keys, whatever its kind is now; nil if there is none.
func (k Keys) Conflict(p *problem.Problem) *Conflict {
	calls, talks, repeats := protocol.Named(p.Protocol), k.Interactor != nil, k.Passes > 1
	hasJury, hasManager := talks || p.Checker.Program != nil, talks && calls.Manages
	isClass := p.Function != nil && p.Function.Methods != nil
	const needsJury = "needs a checker program or an interactor, to "
	const needsManager = `needs a manager; set protocol = "cms", and name it as the interactor`
	for _, rule := range []struct {
		broken      bool
		key, reason string
	}{
		{k.Passes < 0 || k.Passes > maxPasses, "passes", fmt.Sprintf("must be from 1 to %d", maxPasses)},
		{repeats && !hasJury, "passes", needsJury + "hand on each next input"},
		{repeats && calls.Checker.Next == "",
			"passes", "cannot be used with this protocol; use processes, or another protocol"},
		{isClass && p.Checker.FreeOrder > 0, "order", "cannot be used with a class; use a checker program"},
		{repeats && p.Function != nil, "passes", "cannot be used with a function; use a grader"},
		{k.InteractivePasses < 0 || k.InteractivePasses > max(1, k.Passes),
			"interactive_passes", "must be from 1 to the number of passes"},
		{k.Processes < 0 || k.Processes > maxProcesses, "processes", fmt.Sprintf("must be from 1 to %d", maxProcesses)},
		{k.Processes > 1 && !hasManager, "processes", needsManager},
		{k.FIFOs && !hasManager, "fifos", needsManager},
		{talks && calls.Interactor.Input == "", "protocol", "has no interactors; use another"},
		{slices.ContainsFunc(p.Defines, isNoMacro), "defines", `must be macros such as "EVAL" or "N=5"`},
		{calls.IsTool && (!talks || p.Checker.Program != nil),
			"protocol", "needs an interactor, and takes no checker program"},
		{k.OutputOnly && (talks || repeats), "output_only", "cannot be used with an interactor or with passes"},
		{p.RequireFiles && (talks || p.Function != nil),
			"require_files", "cannot be used with an interactor or a function"},
		{p.RequireFiles && p.InputFile == "" && p.OutputFile == "", "require_files", "needs input_file or output_file"},
		{p.Function != nil && len(p.Grader) > 0, "grader", "cannot be used with function; remove one of them"},
		{p.Scoring.Optimises() && !hasJury && p.ScoreTree == nil && k.OutputOnly,
			"scoring", needsJury + "give each case its score"},
	} {
		if rule.broken {
			return &Conflict{rule.key, rule.reason}
		}
	}
	return nil
}
