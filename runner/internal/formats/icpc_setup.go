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

func (r *icpcReader) setupOf(n *node, hasFiles bool) (Setup, error) {
	s := Setup{Args: n.Args, CheckerArgs: slices.Concat(r.config.Flags, n.OutputArgs)}
	if n.OutputArgs == nil { // there is one output validator, whatever its name
		for _, name := range slices.Sorted(maps.Keys(n.OutputFlags)) {
			s.CheckerArgs = append(s.CheckerArgs, n.OutputFlags[name]...)
		}
	}
	for _, v := range r.p.Validators {
		name := path.Base(v.Path)
		args := n.InputArgs.of(name)
		if n.InputArgs == nil {
			args = n.InputFlags.of(name)
		}
		if len(args) > 0 {
			r.extra("arguments for the input validators")
		}
		s.ValidatorArgs = append(s.ValidatorArgs, slices.Concat(args, n.Args))
	}
	if slices.ContainsFunc(append(s.ValidatorArgs, s.Args, s.CheckerArgs), func(args []string) bool { return len(args) > maxArgs }) {
		return s, n.errorf("a program is given more than the limit of %d arguments", maxArgs)
	}
	if len(s.Args) > 0 {
		r.extra("arguments for the submission")
	}
	if !r.legacy && r.p.Checker.Program == nil && r.p.Interactor == nil && repeatsTolerance(s.CheckerArgs) {
		return s, n.errorf("output_validator_args sets a tolerance twice; keep one")
	}
	if !hasFiles {
		return s, nil
	}
	r.extra("files in the submission's working folder")
	dir := fmt.Sprintf("data/%s.files", n.name)
	names, err := r.files(dir)
	s.Files = map[string]problem.Data{}
	for _, name := range names {
		s.Files[strings.TrimPrefix(name, dir+"/")] = problem.File(r.FS, name)
	}
	return s, err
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
		r.p.Checker.Args = r.setups[r.p.Cases[n-1].Name].CheckerArgs
	}
	for name, s := range r.setups {
		if slices.Equal(s.CheckerArgs, r.p.Checker.Args) {
			s.CheckerArgs = nil
		} else if s.CheckerArgs == nil {
			s.CheckerArgs = []string{}
		}
		r.setups[name] = s
	}
	if slices.ContainsFunc(r.p.Cases, func(c problem.Case) bool { return r.setups[c.Name].CheckerArgs != nil }) {
		r.extra("output validator arguments that differ between cases")
	}
}
