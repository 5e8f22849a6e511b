package native

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/cpjudge/runner/jury/checker"
	"example.com/cpjudge/runner/jury/protocol"
	"example.com/cpjudge/runner/problem"
)

// ownCheckers are built in. So are some borrowed ones, but a file of such a name comes first.
var ownCheckers = []string{"tokens", "lines", "exact", "icpc"}

// units are what a checker's number can mean.
var units = []problem.Unit{
	problem.Share, problem.Multiplier, problem.Floor, problem.Percent,
	problem.CasePoints, problem.Bounded, problem.AnyScore, problem.NoPoints,
}

var scorings = []problem.Scoring{problem.PassFail, problem.Points, problem.Golf, problem.Maximize, problem.Minimize}

// SetKey does to a problem what the key of that name does in problems.toml. It takes checker only for a built-in one.
// The problem and its Cases must be the caller's own, as it changes both.
func SetKey(p *problem.Problem, key, value string) (err error) {
	switch key {
	case "time_limit":
		p.Limits.Wall, p.TimeIsGuessed = 0, false
		p.Limits.Time, err = problem.ParseTime(value)
		dropCaseLimits(p, func(own problem.Limits) problem.Limits { return problem.Limits{Memory: own.Memory} })
	case "memory_limit":
		p.Limits.Memory, err = problem.ParseSize(value)
		dropCaseLimits(p, func(own problem.Limits) problem.Limits { return problem.Limits{Time: own.Time} })
	case "order":
		err = setOrder(p, value)
	case "answers":
		p.Answers, err = choose(value, "one", problem.Near, problem.AnyOrder, problem.SeveralAnswers)
		if p.Answers == "one" {
			p.Answers = ""
		}
	case "protocol":
		p.Protocol, err = choose(value, protocol.Names()...)
	case "scoring":
		err = setScoring(p, &p.Scoring, value, scorings...)
		dropOwnOutputs(p)
	case "checker_points":
		err = setScoring(p, &p.CheckerPoints, value, units...)
	case "accept_partial":
		err = setAcceptPartial(p, value)
	case "input_file":
		p.InputFile, err = fileName(p, value, p.OutputFile)
	case "output_file":
		p.OutputFile, err = fileName(p, value, p.InputFile)
	case "require_files":
		err = setRequireFiles(p, value)
	case "checker":
		err = setChecker(p, value)
	case "tolerance":
		err = setTolerance(p, value)
	case "ignore_case":
		p.Checker.IgnoreCase, err = strconv.ParseBool(value)
		if p.Checker.IgnoreCase {
			dropCheckerFlag(p, "case_sensitive", 0)
		}
	default:
		err = fmt.Errorf("the key %q cannot be set", key)
	}
	if c := p.Checker; p.Answers == problem.Near && (c.Name != "tokens" || c.Tolerance > 0 || c.IgnoreCase) {
		p.Answers = "" // it is known now how near an output must be
	}
	return err
}

func setOrder(p *problem.Problem, value string) error {
	order, err := choose(value, orders...)
	if err == nil && p.Function == nil && order != "fixed" {
		return errOrderNeedsFunction
	}
	p.Checker.FreeOrder = freeLevels[order]
	if p.Answers == problem.AnyOrder {
		p.Answers = "" // it is known now whose order is free
	}
	return err
}

// dropCaseLimits leaves each case only what kept returns of its own limits.
func dropCaseLimits(p *problem.Problem, kept func(own problem.Limits) problem.Limits) {
	for i, c := range p.Cases {
		if c.Limits != nil {
			p.Cases[i].Limits = new(kept(*c.Limits))
		}
	}
}

func setScoring[T ~string](p *problem.Problem, field *T, value string, choices ...T) error {
	chosen, err := choose(value, choices...)
	if err == nil && chosen != *field {
		*field, p.ScoreTree = chosen, nil // the tree stood for the old value
	}
	return err
}

// dropOwnOutputs takes away the answers that, in an optimisation problem, are what some program printed.
func dropOwnOutputs(p *problem.Problem) {
	for i := range p.Cases {
		if p.Cases[i].AnswerMayBeOutput && p.Scoring.Optimises() {
			p.Cases[i].Answer = nil
		}
	}
}

// fileName puts the problem's id into the input's or the output's name, and checks that against the other's.
func fileName(p *problem.Problem, pattern, other string) (string, error) {
	name := strings.ReplaceAll(pattern, "{problem}", p.ID)
	switch {
	case name == "":
	case !isSafeID(name):
		return name, fmt.Errorf(`%.40q is not a plain file name; `+
			`write one such as "data.txt" or "{problem}.in", with no folder`, name)
	case strings.EqualFold(name, other):
		return name, errors.New("is the same as input_file; give it another name")
	}
	return name, nil
}

// setRequireFiles also names, after the problem, each file that has no name yet.
func setRequireFiles(p *problem.Problem, value string) (err error) {
	p.RequireFiles, err = strconv.ParseBool(value)
	if !p.RequireFiles {
		return err
	}
	if p.InputFile == "" {
		err = SetKey(p, "input_file", "{problem}.in")
	}
	if p.OutputFile == "" && err == nil {
		err = SetKey(p, "output_file", "{problem}.out")
	}
	if err != nil {
		return fmt.Errorf("the files cannot be named %s.in and %[1]s.out; give both their names", p.ID)
	}
	return nil
}

func setChecker(p *problem.Problem, name string) error {
	if !BuiltInChecker(name, false) {
		return fmt.Errorf("%.40q is no built-in checker", name)
	}
	p.Checker.Name, p.Checker.Program, p.Checker.Args = fold(name), nil, nil
	return nil
}

func setTolerance(p *problem.Problem, value string) error {
	tolerance, err := strconv.ParseFloat(value, 64)
	if err != nil || !(tolerance >= 0) || math.IsInf(tolerance, 0) {
		return fmt.Errorf("%s is negative, or no number; write a number such as 1e-6", value)
	}
	p.Checker.Tolerance = tolerance
	for _, flag := range []string{"float_tolerance", "float_absolute_tolerance", "float_relative_tolerance"} {
		dropCheckerFlag(p, flag, 1)
	}
	return nil
}

// dropCheckerFlag removes a flag of the checker "icpc", and the values after it, as it would outrank a key.
func dropCheckerFlag(p *problem.Problem, flag string, values int) {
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

// BuiltInChecker reports whether a name stands for a built-in checker. isFile says that a file has that name too.
func BuiltInChecker(name string, isFile bool) bool {
	return slices.Contains(ownCheckers, fold(name)) || checker.IsBorrowed(fold(name)) && !isFile
}
