// Package generate makes inputs that fit a model.
//
// A [Planner] turns the model's rules into hints, from which a solver narrows the range of each value, given those
// before it. SEED and SIZE choose a plan: a shape for each variable. The generator then feeds the model's walker.
//
// Stored cases name only the arguments, so the bytes that they give must never change. Nor, then, may the order in
// which random numbers are drawn. The text is written as it is made, as a tree of values would take far more memory.
package generate

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"example.com/cpjudge/runner/input/model"
	"example.com/cpjudge/runner/input/signature"
)

const (
	// MaxBytes bounds a generated input.
	MaxBytes = 128 << 20
	// Effort is counted in values tried in vain, and never by the clock, so that the result is the same everywhere.
	maxEffort   = 30_000_000
	maxAttempts = 3000
	maxRetries  = 200 // of one run of values
	// After so many retries, a variable's shape is given up.
	maxShapedRetries = 50
)

var errTooLarge = fmt.Errorf("the input would be larger than %d MiB; lower the size", MaxBytes>>20)

// ErrTooRare marks an error for arguments with which no valid input was found. Others may give one.
var ErrTooRare = errors.New("nearly nothing that is drawn")

// generator is the source that makes values up.
type generator struct {
	*model.Walker
	*Planner
	plan
	random
	solver *solver

	out     []byte
	domains []domain
	retries []int // by variable
	built   map[*graphPlan][]model.Edge
	roots   map[*graphPlan]int64       // of the trees that those started from
	weights map[*model.Scope][]float64 // of a trap's edges, as shares of their range
	probes  map[int64][]int64          // by the size of the table
	primes  map[int64]int64            // the greatest up to a number
	nulls   []int                      // before each node of a tree
	ordered []int64                    // the values of a search tree
	effort  int
	broken  string // the constraint that stopped the latest value
}

// Generate returns the input for the arguments SEED, SIZE and any shapes.
func (p *Planner) Generate(args []string) ([]byte, error) {
	request, err := p.readRequest(args)
	if err != nil {
		return nil, err
	} else if p.impossible != nil {
		return nil, p.impossible
	}
	g := &generator{Planner: p, random: random(mix(request.seed+golden) ^ uint64(request.size))}
	failures, commonest := map[string]int{}, ""
	for attempt := 0; attempt < maxAttempts && g.effort < g.MaxEffort; attempt++ {
		g.reset()
		g.makePlan(request, attempt)
		err := g.Round(p.Scopes[0], p.Root)
		if err == nil && isAmbiguous(p.Model) && p.Validate(bytes.NewReader(g.out)) != nil {
			err = &model.Violation{Constraint: "that each line can be read in only one way"}
		}
		broken, isBroken := errors.AsType[*model.Violation](err)
		if !isBroken {
			return g.out, err
		}
		failures[broken.Constraint]++
		if failures[broken.Constraint] > failures[commonest] {
			commonest = broken.Constraint
		}
		g.effort += g.Steps
	}
	const advice = "write it as bounds, or give the problem a generator"
	return nil, fmt.Errorf("%w satisfies %s; %s", ErrTooRare, commonest, advice)
}

// isAmbiguous reports whether a line could pass for another alternative, or for the end of a repeat.
func isAmbiguous(m *model.Model) bool {
	return slices.ContainsFunc(m.Scopes[1:], func(s *model.Scope) bool { return s.Count == nil || s.End != "" })
}

func (g *generator) reset() {
	n := len(g.Variables)
	g.Walker = model.NewWalker(g.Model, g)
	g.solver = &solver{State: &g.State, start: make([]interval, n), now: make([]interval, n)}
	g.out = g.out[:0]
	g.domains, g.retries = make([]domain, n), make([]int, n)
	g.built, g.roots = map[*graphPlan][]model.Edge{}, map[*graphPlan]int64{}
	g.weights, g.probes, g.primes = map[*model.Scope][]float64{}, map[int64][]int64{}, map[int64]int64{}
}

func (g *generator) BeginLine(*model.Node) error { return nil }

func (g *generator) EndLine() error {
	g.out = append(g.out, '\n')
	return g.checkSize()
}

func (g *generator) checkSize() error {
	if len(g.out) > MaxBytes {
		return errTooLarge
	}
	return nil
}

func (g *generator) failure() error { return &model.Violation{Constraint: g.broken} }

// Run chooses all of its values before it commits any, so that it can start again if one leaves no room for the next.
func (g *generator) Run(n *model.Node) error {
	for retry := 0; !g.pickAll(n, retry > 0); retry++ {
		g.effort += 1 + len(g.Path.Reached)
		isLoneNumber := len(n.Items) == 1 && n.Items[0].Variable.Kind != model.Word // which has been repaired in vain
		if retry == maxRetries || g.effort > g.MaxEffort || isLoneNumber {
			return g.failure()
		}
	}
	for _, item := range n.Items {
		if item.Variable != nil {
			if err := g.Commit(item.Variable); err != nil {
				return err
			}
		}
		g.write(item)
	}
	return g.checkSize()
}

func (g *generator) pickAll(n *model.Node, isRetry bool) bool {
	for _, item := range n.Items {
		v := item.Variable
		if v == nil {
			continue
		}
		if isRetry {
			for _, part := range v.Parts() {
				g.retries[part.ID]++
				if g.retries[part.ID] > maxShapedRetries {
					g.shapes[part.ID] = anyShape
				}
				g.domains[part.ID] = domain{}
			}
		}
		if v.Kind == model.Word && !g.pickWord(v, isRetry) || v.Kind != model.Word && !g.pickNumber(v, isRetry) {
			return false
		}
	}
	return true
}

func (g *generator) write(item *model.Node) {
	v := item.Variable
	if v != nil && v.Scope.IsTree {
		for range g.nulls[g.Values[v.Scope.Index.ID].Int-1] {
			g.out = append(g.out, " null"...)
		}
	}
	switch out := model.Separate(g.out); {
	case v == nil:
		g.out = append(out, item.Literal...)
	case v.Spelling == model.AsBoolean:
		g.out = strconv.AppendBool(out, g.Values[v.ID].Int == 1)
	case v.CountsNodes:
		g.out = strconv.AppendInt(out, g.shapeTree(v), 10)
	case v.Kind == model.Integer:
		g.out = strconv.AppendInt(out, g.Values[v.ID].Int, 10)
	case v.Kind == model.Decimal:
		g.out = strconv.AppendFloat(out, g.Values[v.ID].Real, 'f', -1, 64)
	case v.Spelling == model.AsJSON:
		g.out = append(out, signature.JSON(g.Values[v.ID].Text)...)
	default:
		g.out = append(out, g.Values[v.ID].Text...)
	}
}

// shapeTree gives a tree its form, and returns the length of its level order.
func (g *generator) shapeTree(length *model.Variable) (items int64) {
	nodes := g.picked[slices.Index(g.picked, length)+1]
	form, chance := g.shapes[nodes.ID], g.intN(60)
	g.nulls = make([]int, min(g.Values[length.ID].Int, MaxBytes/2))
	if nodes.Scope.IsNary {
		return g.shapeNaryTree(form, chance)
	}
	for i, places := 0, 1; i < len(g.nulls); i, places = i+1, places+1 {
		for ; places > 1; places-- {
			isNull := g.intN(100) < chance
			switch form {
			case bushyShape, starShape:
				isNull = false
			case orderedPathShape:
				isNull = true
			case pathShape:
				isNull = places > 2 || isNull
			}
			if !isNull {
				break
			}
			g.nulls[i]++
		}
		items += int64(g.nulls[i]) + 1
	}
	if length.SearchTree != "" {
		g.fillSearchTree(nodes)
	}
	return items
}

// Choose takes any alternative whose values have room.
func (g *generator) Choose(choice *model.Node) (*model.Node, error) {
	at := position{0, 1, g.choiceSalt}
	if s := choice.Items[0].Scope.InnermostRepeat(); s != nil {
		at.index, at.count = g.Values[s.Index.ID].Int-1, g.Counts[s.ID]
	}
	index := g.draw(g.choices, at, 0, int64(len(choice.Items)-1))
	for i := range choice.Items {
		if line := choice.Items[(int(index)+i)%len(choice.Items)]; g.hasRoom(line) {
			return line, nil
		}
	}
	return nil, g.failure()
}

func (g *generator) hasRoom(line *model.Node) bool {
	i := slices.IndexFunc(g.picked, func(v *model.Variable) bool { return v.Scope == line.Scope })
	return i < 0 || g.picked[i].Kind == model.Word || g.domainOf(g.picked[i]).isFound
}

func (g *generator) Enter(s *model.Scope, count int64) (int64, error) {
	if s.IsOpen {
		if !g.pickNumber(s.Count.Variable, false) {
			return 0, g.failure()
		}
		count = g.Values[s.Count.Variable.ID].Int
	}
	if count > MaxBytes/2 || count > MaxBytes/16 && g.graphs[s] != nil {
		return 0, errTooLarge
	}
	for _, plan := range g.graphs[s] {
		g.built[plan] = g.buildGraph(plan, int(count))
	}
	return count, nil
}

func (g *generator) HasMore(*model.Scope) bool { return true }

// shapeNaryTree is shapeTree where each null moves on to the next parent.
func (g *generator) shapeNaryTree(form shape, chance int) (items int64) {
	parent := -1
	for i := range g.nulls {
		for ; parent < i-1; parent++ {
			isPath := form == pathShape || form == orderedPathShape
			if parent >= 0 && !isPath && (form == starShape || g.intN(100) >= chance) {
				break
			}
			g.nulls[i]++
		}
		items += int64(g.nulls[i]) + 1
	}
	return items
}
