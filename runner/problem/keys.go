package problem

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/cpjudge/runner/files/text"
	"example.com/cpjudge/runner/jury/protocol"
)

// ownCheckers are built in. So are otherCheckers, which are those of testlib, Hydro and DMOJ, but a file of such a name comes first.
var (
	ownCheckers   = []string{"tokens", "lines", "exact", "icpc"}
	otherCheckers = []string{
		"wcmp", "ncmp", "icmp", "uncmp", "hcmp", "yesno", "nyesno", "acmp", "rcmp", "rncmp", "dcmp",
		"rcmp4", "rcmp6", "rcmp9", "fcmp", "lcmp", "caseicmp", "casencmp", "casewcmp", "trimmed", "dmoj",
	}
)

// units are what a checker's number can mean.
var units = []string{"share", "multiplier", "floor", "percent", "points", "bounded", "score", "none"}

// Set changes the problem as the key of that name does in problems.toml. It takes time_limit, memory_limit,
// protocol, scoring, checker_points, tolerance, ignore_case, order, input_file, output_file, require_files,
// accept_partial, and checker if the value is a built-in one.
func (p *Problem) Set(key, value string) (err error) {
	switch key {
	case "time_limit":
		p.Limits.Wall, p.TimeIsGuessed = 0, false
		p.Limits.Time, err = ParseTime(value)
		p.dropCaseLimits(func(own Limits) Limits { return Limits{Memory: own.Memory} })
	case "memory_limit":
		p.Limits.Memory, err = ParseSize(value)
		p.dropCaseLimits(func(own Limits) Limits { return Limits{Time: own.Time} })
	case "order":
		err = p.setOrder(value)
	case "protocol":
		p.Protocol, err = choose(value, protocol.Names()...)
	case "scoring":
		err = p.setScoring(&p.Scoring, value, "pass-fail", "points", "golf", "maximize", "minimize")
		p.dropOwnOutputs()
	case "checker_points":
		err = p.setScoring(&p.CheckerPoints, value, units...)
	case "accept_partial":
		err = p.setAcceptPartial(value)
	case "input_file":
		p.InputFile, err = p.fileName(value, p.OutputFile)
	case "output_file":
		p.OutputFile, err = p.fileName(value, p.InputFile)
	case "require_files":
		err = p.setRequireFiles(value)
	case "checker":
		err = p.setChecker(value)
	case "tolerance":
		err = p.setTolerance(value)
	case "ignore_case":
		p.Checker.IgnoreCase, err = strconv.ParseBool(value)
		if p.Checker.IgnoreCase {
			p.dropCheckerFlag("case_sensitive", 0)
		}
	default:
		err = fmt.Errorf("the key %q cannot be set", key)
	}
	return err
}

func (p *Problem) setOrder(value string) error {
	order, err := choose(value, orders...)
	if err == nil && p.Function == nil && order != "fixed" {
		return errOrderNeedsFunction
	}
	p.Checker.FreeOrder = freeLevels[order]
	return err
}

// dropCaseLimits leaves each case only what kept returns of its own limits.
func (p *Problem) dropCaseLimits(kept func(own Limits) Limits) {
	for i, c := range p.Cases {
		if c.Limits != nil {
			p.Cases[i].Limits = new(kept(*c.Limits))
		}
	}
}

func (p *Problem) setScoring(field *string, value string, choices ...string) error {
	chosen, err := choose(value, choices...)
	if err == nil && chosen != *field {
		*field, p.ScoreTree = chosen, nil // the tree stood for the old value
	}
	return err
}

// dropOwnOutputs takes away the answers that, in an optimisation problem, are what some program printed.
func (p *Problem) dropOwnOutputs() {
	for i := range p.Cases {
		if p.Cases[i].AnswerMayBeOutput && p.Optimises() {
			p.Cases[i].Answer = nil
		}
	}
}

// fileName puts the problem's id into the input's or the output's name, and says why that cannot stand beside the other's.
func (p *Problem) fileName(pattern, other string) (string, error) {
	name := strings.ReplaceAll(pattern, "{problem}", p.ID)
	switch {
	case name == "":
	case !isSafeID(name):
		return name, fmt.Errorf(`%.40q is not a plain file name; write one such as "data.txt" or "{problem}.in", with no folder`, name)
	case strings.EqualFold(name, other):
		return name, errors.New("is the same as input_file; give it another name")
	}
	return name, nil
}

// setRequireFiles also names, after the problem, each file that has no name yet.
func (p *Problem) setRequireFiles(value string) (err error) {
	if p.RequireFiles, err = strconv.ParseBool(value); !p.RequireFiles {
		return err
	}
	if p.InputFile == "" {
		err = p.Set("input_file", "{problem}.in")
	}
	if p.OutputFile == "" && err == nil {
		err = p.Set("output_file", "{problem}.out")
	}
	if err != nil {
		return fmt.Errorf("the files cannot be named %s.in and %[1]s.out; give both their names", p.ID)
	}
	return nil
}

func (p *Problem) setChecker(name string) error {
	name, err := choose(name, slices.Concat(ownCheckers, otherCheckers)...)
	if err == nil {
		p.Checker.Name, p.Checker.Program, p.Checker.Args = name, nil, nil
	}
	return err
}

func (p *Problem) setTolerance(value string) error {
	tolerance, err := strconv.ParseFloat(value, 64)
	if err != nil || !(tolerance >= 0) || math.IsInf(tolerance, 0) {
		return fmt.Errorf("%s is negative, or no number; write a number such as 1e-6", value)
	}
	p.Checker.Tolerance = tolerance
	for _, flag := range []string{"float_tolerance", "float_absolute_tolerance", "float_relative_tolerance"} {
		p.dropCheckerFlag(flag, 1)
	}
	return nil
}

// dropCheckerFlag removes a flag of the checker "icpc", and the values after it, as it would outrank a key.
func (p *Problem) dropCheckerFlag(flag string, values int) {
	without := func(args []string) []string {
		for i := slices.Index(args, flag); i >= 0 && p.Checker.Name == "icpc"; i = slices.Index(args, flag) {
			args = append(args[:i:i], args[min(len(args), i+1+values):]...)
		}
		return args
	}
	p.Checker.Args = without(p.Checker.Args)
	for i := range p.Cases {
		p.Cases[i].CheckerArgs = without(p.Cases[i].CheckerArgs)
	}
}

const maxPasses, maxProcesses = 1000, 64

var macroDefinition = text.Regexp(`^[A-Za-z_]\w*(=[\w.+-]*)?$`)

// Check says which of the problem's keys cannot work with the others, if any cannot.
func (p *Problem) Check() error {
	if key, reason := p.conflict(); key != "" {
		return fmt.Errorf("the setting %s %s", key, reason)
	}
	return nil
}

func (p *Problem) conflict() (key, reason string) {
	calls := protocol.Named(p.Protocol)
	hasJury, hasManager := p.Checker.Program != nil || p.Interactor != nil, p.Interactor != nil && calls.Manages
	const needsManager = `needs a manager; set protocol = "cms", and name it as the interactor`
	for _, rule := range []struct {
		broken      bool
		key, reason string
	}{
		{p.Passes < 0 || p.Passes > maxPasses, "passes", fmt.Sprintf("must be from 1 to %d", maxPasses)},
		{p.Passes > 1 && !hasJury, "passes", "needs a checker program or an interactor, to hand on each next input"},
		{p.Passes > 1 && calls.Checker.Next == "", "passes", "cannot be used with this protocol; use processes, or another protocol"},
		{p.Function != nil && p.Function.Methods != nil && p.Checker.FreeOrder > 0, "order", "cannot be used with a class; use a checker program"},
		{p.Passes > 1 && p.Function != nil, "passes", "cannot be used with a function; use a grader"},
		{p.InteractivePasses < 0 || p.InteractivePasses > max(1, p.Passes), "interactive_passes", "must be from 1 to the number of passes"},
		{p.Processes < 0 || p.Processes > maxProcesses, "processes", fmt.Sprintf("must be from 1 to %d", maxProcesses)},
		{p.Processes > 1 && !hasManager, "processes", needsManager},
		{p.FIFOs && !hasManager, "fifos", needsManager},
		{p.Interactor != nil && calls.Interactor.Input == "", "protocol", "has no interactors; use another"},
		{slices.ContainsFunc(p.Defines, func(macro string) bool { return !macroDefinition().MatchString(macro) }), "defines", `must be macros such as "EVAL" or "N=5"`},
		{calls.IsTool && (p.Interactor == nil || p.Checker.Program != nil), "protocol", "needs an interactor, and takes no checker program"},
		{p.OutputOnly && (p.Interactor != nil || p.Passes > 1), "output_only", "cannot be used with an interactor or with passes"},
		{p.RequireFiles && (p.Interactor != nil || p.Function != nil), "require_files", "cannot be used with an interactor or a function"},
		{p.RequireFiles && p.InputFile == "" && p.OutputFile == "", "require_files", "needs input_file or output_file"},
		{p.Function != nil && len(p.Grader) > 0, "grader", "cannot be used with function; remove one of them"},
		{p.Optimises() && !hasJury && p.ScoreTree == nil, "scoring", "needs a checker program or an interactor, to give each case its score"},
	} {
		if rule.broken {
			return rule.key, rule.reason
		}
	}
	return "", ""
}
