package describe

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"example.com/cpjudge/runner/input/typetree"
)

const (
	// MaxBytes bounds a generated input.
	MaxBytes = 128 << 20
	// Effort is counted in values that were tried in vain, and never by the clock, so that the result is the same everywhere.
	maxEffort   = 30_000_000
	maxAttempts = 3000
	maxRetries  = 200 // of one run of values
	// After so many retries, a variable's shape is given up.
	shapePatience = 50
)

// ErrFiltered is for a caller that has a validator program, and finds that it rejects all that is generated.
var ErrFiltered = errors.New("the validator rejects nearly all that the description gives")

var errTooLarge = fmt.Errorf("the input would be larger than %d MiB; lower the size", MaxBytes>>20)

// generator is the source that makes values up.
type generator struct {
	*walker
	*planner
	plan
	random
	solver *solver

	out               []byte
	started           bool // the line has a value
	domains           []domain
	retries           []int // by variable
	built             map[*graphPlan][]edge
	roots             map[*graphPlan]int64 // of the trees that those started from
	nulls             []int                // before each node of a binary tree
	effort, maxEffort int
	failed            string // the constraint that stopped the latest value
}

// Generate returns the input for the arguments SEED, SIZE and any shapes. The same arguments always give the same bytes.
func (d *Description) Generate(args []string) ([]byte, error) {
	return d.planner().generate(args, maxEffort)
}

func (p *planner) generate(args []string, maxEffort int) ([]byte, error) {
	request, err := p.readRequest(args)
	if err != nil {
		return nil, err
	} else if p.impossible != nil {
		return nil, p.impossible
	}
	g := &generator{planner: p, maxEffort: maxEffort, random: random(mix(request.seed+golden) ^ uint64(request.size))}
	var failures []string
	for attempt := 0; attempt < maxAttempts && g.effort < g.maxEffort; attempt++ {
		g.reset()
		g.makePlan(request, attempt)
		var broken *violation
		err := g.round(p.scopes[0], p.root)
		if err == nil && p.mayBeMisread() && newReader(p.model, bytes.NewReader(g.out)).read() != nil {
			err = &violation{constraint: "that each line can be read in only one way"}
		}
		if !errors.As(err, &broken) {
			return g.out, err
		}
		failures, g.effort = append(failures, broken.constraint), g.effort+g.steps
	}
	return nil, fmt.Errorf("nearly nothing that is drawn satisfies %s; write it as bounds, or give the problem a generator", commonest(failures))
}

// mayBeMisread reports whether a line could pass for another alternative, or for the end of a repeat.
func (m *model) mayBeMisread() bool {
	return slices.ContainsFunc(m.scopes[1:], func(s *scope) bool { return s.count == nil || s.end != "" })
}

func commonest(texts []string) (found string) {
	counts := map[string]int{}
	for _, text := range texts {
		if counts[text]++; counts[text] > counts[found] {
			found = text
		}
	}
	return found
}

func (g *generator) reset() {
	n := len(g.variables)
	g.walker = newWalker(g.model, g)
	g.solver = &solver{state: &g.state, start: make([]interval, n), now: make([]interval, n)}
	g.out, g.domains, g.retries = g.out[:0], make([]domain, n), make([]int, n)
	g.built, g.roots = map[*graphPlan][]edge{}, map[*graphPlan]int64{}
}

func (g *generator) beginLine(*node) error {
	g.started = false
	return nil
}

func (g *generator) endLine() error {
	if g.out = append(g.out, '\n'); len(g.out) > MaxBytes {
		return errTooLarge
	}
	return nil
}

func (g *generator) stuck() error { return &violation{constraint: g.failed} }

// run chooses all of its values before it commits any, so that it can start again if one leaves no room for the next.
func (g *generator) run(n *node) error {
	for retry := 0; !g.pickAll(n, retry > 0); retry++ {
		if g.effort += 1 + len(g.path.reached); retry == maxRetries || g.effort > g.maxEffort || len(n.items) == 1 && n.items[0].variable.kind != word {
			return g.stuck()
		}
	}
	for _, item := range n.items {
		if item.variable != nil {
			if err := g.commit(item.variable); err != nil {
				return err
			}
		}
		g.write(item)
	}
	if len(g.out) > MaxBytes {
		return errTooLarge
	}
	return nil
}

func (g *generator) pickAll(n *node, isRetry bool) bool {
	for _, item := range n.items {
		v := item.variable
		if v == nil {
			continue
		}
		if isRetry {
			for _, part := range v.parts() {
				if g.retries[part.id]++; g.retries[part.id] > shapePatience {
					g.shapes[part.id] = anyShape
				}
				g.domains[part.id] = domain{}
			}
		}
		if v.kind == word && !g.pickWord(v, isRetry) || v.kind != word && !g.pickNumber(v, isRetry) {
			return false
		}
	}
	return true
}

func (g *generator) separate() {
	if g.started {
		g.out = append(g.out, ' ')
	}
	g.started = true
}

func (g *generator) write(item *node) {
	v := item.variable
	if v != nil && v.scope.isTree {
		for range g.nulls[g.values[v.scope.index.id].n-1] {
			g.out = append(g.out, " null"...)
		}
	}
	switch g.separate(); {
	case v == nil:
		g.out = append(g.out, item.literal...)
	case v.spelling == asBoolean:
		g.out = strconv.AppendBool(g.out, g.values[v.id].n == 1)
	case v.countsNodes:
		g.out = strconv.AppendInt(g.out, g.placeNulls(v), 10)
	case v.kind == integer:
		g.out = strconv.AppendInt(g.out, g.values[v.id].n, 10)
	case v.kind == decimal:
		g.out = strconv.AppendFloat(g.out, g.values[v.id].x, 'f', -1, 64)
	case v.spelling == asJSON:
		g.out = append(g.out, typetree.JSON(g.values[v.id].s)...)
	default:
		g.out = append(g.out, g.values[v.id].s...)
	}
}

// placeNulls gives a binary tree its form, and returns the length of its level order.
func (g *generator) placeNulls(length *variable) (items int64) {
	nodes := g.picked[slices.Index(g.picked, length)+1]
	form, chance := g.shapes[nodes.id], g.below(60)
	g.nulls = make([]int, min(g.values[length.id].n, MaxBytes/2))
	for i, places := 0, 1; i < len(g.nulls); i, places = i+1, places+1 {
		for ; places > 1; places-- {
			isNull := g.below(100) < chance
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
	return items
}

// choose takes any alternative whose values have room.
func (g *generator) choose(choice *node) (*node, error) {
	if len(choice.items) == 0 {
		return nil, &violation{constraint: "a class has a method"}
	}
	at := position{0, 1, g.choiceSalt}
	if s := choice.items[0].scope.repeat(); s != nil {
		at.index, at.count = g.values[s.index.id].n-1, g.counts[s.id]
	}
	index := g.draw(g.choices, at, 0, int64(len(choice.items)-1))
	for i := range choice.items {
		if line := choice.items[(int(index)+i)%len(choice.items)]; g.hasRoom(line) {
			return line, nil
		}
	}
	return nil, g.stuck()
}

func (g *generator) hasRoom(line *node) bool {
	i := slices.IndexFunc(g.picked, func(v *variable) bool { return v.scope == line.scope })
	return i < 0 || g.picked[i].kind == word || g.domainOf(g.picked[i]).isFound
}

func (g *generator) enter(s *scope, count int64) (int64, error) {
	if s.isOpen {
		if !g.pickNumber(s.count.variable, false) {
			return 0, g.stuck()
		}
		count = g.values[s.count.variable.id].n
	}
	if count > MaxBytes/2 || count > MaxBytes/16 && g.graphs[s] != nil {
		return 0, errTooLarge
	}
	for _, plan := range g.graphs[s] {
		g.built[plan] = g.buildGraph(plan, int(count))
	}
	return count, nil
}

func (g *generator) hasMore(*scope) bool { return true }
