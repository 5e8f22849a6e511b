package convert

import (
	"fmt"
	"slices"
	"strings"

	"example.com/cpjudge/judge/internal/lists"
	"example.com/cpjudge/runner/problem"
)

// tellsGroups reports whether the validators may be given groups as arguments. The judge's adapter drops them,
// but a validator that goes into the package as it is would get them too.
func (e *exporter) tellsGroups() bool {
	return !slices.ContainsFunc(e.p.Validators, func(src problem.Source) bool {
		return e.p.Protocol == "icpc" || e.traitsOf(src.Path).Validates
	})
}

// groupFlags returns the arguments that have description.py check a case by the constraints of its groups.
func (e *exporter) groupFlags(c problem.Case) (flags []string) {
	for i, g := range e.p.Groups {
		if g.IsDescribed() && slices.Contains(c.Groups(), g.Name) && e.tellsGroups() {
			flags = append(flags, "group-"+ordered(i, len(e.p.Groups), g.Name))
		}
	}
	return flags
}

// describingValidator returns description.py, or "" if the problem needs none.
func (e *exporter) describingValidator() string {
	byGroup := slices.ContainsFunc(e.p.Groups, problem.Group.IsDescribed)
	e.warnIf(byGroup && !e.tellsGroups(),
		"left out the groups' own constraints, since the other validators would get their arguments too")
	// A description's validator is a frame around this one function.
	const opening, closing = "def read(text: Input) -> None:\n", "def main() -> None:\n"
	var head, tail, functions, choices string
	var known []string
	inEach := lists.Map(e.p.Groups, func(g problem.Group) problem.Case { return problem.Case{Group: g.Name} })
	for _, c := range slices.Concat([]problem.Case{{}}, e.cases, inEach) {
		flags := strings.Join(e.groupFlags(c), " ")
		if slices.Contains(known, flags) {
			continue
		}
		known = append(known, flags)
		description, err := e.p.Description(c.Groups()...)
		e.check(err)
		body := "    sys.exit(42)\n\n\n" // only groups are described
		if description != nil {
			head, body, _ = strings.Cut(description.Python(), opening)
			body, tail, _ = strings.Cut(body, closing)
		}
		if !byGroup && description != nil {
			return description.Python()
		}
		functions += fmt.Sprintf("def read_%d(text: Input) -> None:\n%s", len(known), body)
		choices += fmt.Sprintf("        %q: read_%d,\n", flags, len(known))
	}
	if head == "" {
		return ""
	}
	choice := "    by_groups = {\n" + choices + "    }\n    by_groups[\" \".join(sys.argv[1:])](text)\n\n\n"
	return head + functions + opening + choice + closing + tail
}
