package verify

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"example.com/cpjudge/judge/internal/lists"
	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/problem"
)

// boundID names a bound in every case of a group, whatever its value there.
type boundID struct{ group, name, kind string }

// bound is what the cases of a group say of it together.
type bound struct {
	boundID
	value   string // "" if it is not the same in all
	reacher int    // a case that reaches it; -1 if none does
}

func (b *bound) String() string {
	switch {
	case b.kind == "feature":
		return "the feature " + b.name
	case b.value == "":
		return fmt.Sprintf("the %s of %s", b.kind, b.name)
	}
	return fmt.Sprintf("the %s of %s (%s)", b.kind, b.name, b.value)
}

// checkBounds names the bounds that no case reaches, as far as the validators tell.
func (v *verifier) checkBounds(ctx context.Context, inputs []input) {
	if description, _ := v.p.Description(); description != nil { // the loader has compiled it
		for _, open := range description.Unbounded() {
			v.add(Warning, "bounds", "%s lacks a bound, so it may be of any size; add one to constraints, such as %q", open.Name, open.Constraint)
		}
	}
	if !v.readBounds(ctx, inputs) {
		return
	}
	bounds := v.gatherBounds()
	var unreached, ruledOut faults // here each "message" is a group, and its "cases" are bounds
	for _, b := range bounds {
		if b.reacher >= 0 {
			continue
		}
		twins := lists.Filter(bounds, func(other *bound) bool {
			return other.name == b.name && other.kind == b.kind && other.value == b.value && other.reacher >= 0
		})
		known := b.value != "" || b.kind == "feature"
		needed := v.p.WithNeeds(b.group)[1:]
		switch {
		case b.group == "" && len(twins) > 0: // the cases of a group are the problem's too
		case known && slices.ContainsFunc(twins, func(twin *bound) bool { return slices.Contains(needed, twin.group) }):
		case known && len(twins) > 0 && !v.allows(ctx, b.group, v.p.Cases[twins[0].reacher]):
			ruledOut.add(b.String(), b.group)
		default:
			unreached.add(b.String(), b.group)
		}
	}
	for _, group := range ruledOut.messages {
		v.add(Passed, "bounds", "only cases that the group %s does not allow reach %s", group, strings.Join(ruledOut.cases[group], ", "))
	}
	for _, group := range unreached.messages {
		list, where := strings.Join(unreached.cases[group], ", "), ""
		if group != "" {
			where = " of the group " + group
		}
		message := fmt.Sprintf("no case%s reaches %s", where, list)
		v.record(Finding{Level: Warning, Check: "bounds", Message: message, Like: list, Subject: cmp.Or(group, "the other groups")})
	}
	if len(unreached.messages)+len(ruledOut.messages) == 0 {
		v.add(Passed, "bounds", "the cases reach every bound that the validators name")
	}
}

// readBounds fills v.reached. It tries a case of each kind first, and returns false if those have no bounds.
func (v *verifier) readBounds(ctx context.Context, inputs []input) bool {
	hasBounds := func(c problem.Case) bool {
		bounds, _ := v.task.Bounds(ctx, c) // the input has been made, so only cancellation is an error
		return len(bounds) > 0
	}
	if !slices.ContainsFunc(largestOfEachKind(inputs), hasBounds) {
		return false
	}
	v.reached = make([][]runner.Bound, len(v.p.Cases))
	grouped := slices.ContainsFunc(v.p.Cases, func(c problem.Case) bool { return c.Group != "" })
	v.each(ctx, "bounds", len(v.p.Cases), func(i int) {
		if inputs[i].valid() && (inputs[i].Group != "" || !grouped) { // beside groups, a case in none costs a submission nothing
			v.reached[i], _ = v.task.Bounds(ctx, inputs[i].Case) // likewise
		}
	})
	return true
}

// idOf takes the bounds of a lax group for the problem's. A case that reached them might break its real limits.
func (v *verifier) idOf(b runner.Bound) boundID {
	if slices.Contains(v.Lax, b.Group) {
		b.Group = ""
	}
	return boundID{b.Group, b.Name, b.Kind}
}

// gatherBounds joins the cases' bounds.
func (v *verifier) gatherBounds() (bounds []*bound) {
	byID := map[boundID]*bound{}
	for i, ofCase := range v.reached {
		for _, b := range ofCase {
			id := v.idOf(b)
			if byID[id] == nil {
				byID[id] = &bound{id, b.Value, -1}
				bounds = append(bounds, byID[id])
			}
			if byID[id].value != b.Value {
				byID[id].value = ""
			}
			if b.Reached {
				byID[id].reacher = i
			}
		}
	}
	return bounds
}
