package formats

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"example.com/cpjudge/runner/problem"
)

// maxArgs bounds the arguments of one kind, which every case below inherits.
const maxArgs = 256

// setUp gives a case the arguments and the files that go with it.
func (r *icpcReader) setUp(c *problem.Case, n *node, hasFiles bool) error {
	c.Args, c.CheckerArgs = n.Args, slices.Concat(r.config.Flags, n.OutputArgs)
	if n.OutputArgs == nil { // there is one output validator, whatever its name
		for _, name := range slices.Sorted(maps.Keys(n.OutputFlags)) {
			c.CheckerArgs = append(c.CheckerArgs, n.OutputFlags[name]...)
		}
	}
	for _, v := range r.p.Validators {
		name := path.Base(v.Path)
		args := n.InputArgs.of(name)
		if n.InputArgs == nil {
			args = n.InputFlags.of(name)
		}
		c.ValidatorArgs = append(c.ValidatorArgs, slices.Concat(args, n.Args))
	}
	if slices.ContainsFunc(append(c.ValidatorArgs, c.Args, c.CheckerArgs), func(args []string) bool { return len(args) > maxArgs }) {
		return n.errorf("a program is given more than the limit of %d arguments", maxArgs)
	}
	c.AnswerValidatorArgs = n.AnswerArgs.of("")
	if !r.legacy && !r.p.HasJury() && repeatsTolerance(c.CheckerArgs) {
		return n.errorf("output_validator_args sets a tolerance twice; keep one")
	}
	if !hasFiles {
		return nil
	}
	dir := fmt.Sprintf("data/%s.files", n.name)
	names, err := r.Files(dir)
	c.Files = map[string]problem.Data{}
	for _, name := range names {
		c.Files[strings.TrimPrefix(name, dir+"/")] = problem.File(r.FS, name)
	}
	return err
}

func repeatsTolerance(args []string) bool {
	count := map[string]int{}
	for _, arg := range args {
		count[arg]++
	}
	return count["float_tolerance"]+max(count["float_absolute_tolerance"], count["float_relative_tolerance"]) > 1
}

// shareCheckerArgs makes the last case's arguments the problem's, and leaves
// only the cases that differ with their own.
func (r *icpcReader) shareCheckerArgs() {
	r.p.Checker.Args = r.config.Flags
	if n := len(r.p.Cases); n > 0 {
		r.p.Checker.Args = r.p.Cases[n-1].CheckerArgs
	}
	share := func(c *problem.Case) {
		c.CheckerArgs = append([]string{}, c.CheckerArgs...)
		if slices.Equal(c.CheckerArgs, r.p.Checker.Args) {
			c.CheckerArgs = nil
		}
	}
	for i := range r.p.Cases {
		share(&r.p.Cases[i])
	}
	for i := range r.p.SelfChecks {
		share(&r.p.SelfChecks[i].Case)
	}
}
