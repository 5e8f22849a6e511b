package generate

import (
	"slices"
	"strings"

	"example.com/cpjudge/runner/input/model"
)

// The generator stays below these in one repeat, where the constraints allow more, as t tests with no sum do.
const maxValues, maxLetters = 4_000_000, 32_000_000

func (p *Planner) addHint(text string, test *model.Expr, in *model.Scope) *hint {
	h := &hint{test: test, text: text, scope: in}
	if last := model.LastOf(test); last != nil {
		h.order = last.Order
	}
	p.hints = append(p.hints, h)
	return h
}

func (p *Planner) addHints() {
	for _, s := range p.Scopes {
		if s.End != "" {
			p.avoidEnd(s)
		}
	}
	for _, r := range p.Rules {
		if !p.followsTrend(r) {
			p.addRuleHints(r)
		}
	}
	for _, v := range p.Variables {
		if v.Length != nil {
			p.addWordHints(v)
		}
		for _, m := range v.Members {
			if m.Distinct != "" {
				p.traits[v.ID].unique = m
				p.addRoomHint(v, m.Distinct, m.Values, m.IsUnordered)
			}
		}
		if v.NodeOf != nil {
			p.addHint(v.Name+" names a node", model.Number(1).AtMost(v.NodeOf.Scope.Count), v.Scope)
		}
	}
	for _, s := range p.Scopes[1:] {
		if s.Count != nil {
			p.addHint("the index", model.Number(1).AtMost(s.Index.Expr()), s)
			p.addHint("the index", s.Index.Expr().AtMost(s.Count), s)
		}
		for _, g := range s.Graphs {
			p.addGraphHints(g)
		}
	}
}

// avoidEnd keeps a round's first line from being the one that ends its repeat, where that is a matter of integers.
func (p *Planner) avoidEnd(s *model.Scope) {
	line, words := s.Body, strings.Fields(s.End)
	for line.Kind == model.SequenceNode {
		line = line.Items[0]
	}
	if line.Kind != model.LineNode || len(line.Items) != 1 || len(line.FirstRun()) != len(words) {
		return
	}
	var differs *model.Expr
	for i, item := range line.FirstRun() {
		n, isNumber := model.ParseInteger([]byte(words[i]))
		if item.Variable == nil || item.Variable.Kind != model.Integer || !isNumber {
			return
		}
		if test := model.Apply(model.OpUnequal, item.Variable.Expr(), model.Number(n)); differs == nil {
			differs = test
		} else {
			differs = differs.Or(test)
		}
	}
	last := model.LastOf(differs)
	last.Rules = append(last.Rules, &model.Rule{Text: "only the last line is " + s.End, Test: differs})
	last.HasPlainBounds = false
}

// followsTrend notes a rule such as prev(a) <= a. Such a list is spread over its range, not narrowed value by value.
func (p *Planner) followsTrend(r *model.Rule) bool {
	if !r.Test.IsOrdering() || r.Test.Args[0].Kind == model.Word {
		return false
	}
	for side, e := range r.Test.Args {
		v := r.Test.Args[1-side].Variable
		if v == nil || v.Previous == nil || e.Variable != v.Previous {
			continue
		}
		g := &p.traits[v.ID]
		g.trend = int64(1 - 2*side)
		if r.Test.Op == model.OpLess {
			g.isStrict = true
			p.addRoomHint(v, r.Text, []*model.Expr{v.Expr()}, false)
		}
		return true
	}
	return false
}

func (p *Planner) addRuleHints(r *model.Rule) {
	terms := 0
	for _, v := range r.Test.Variables() {
		if v.Total != nil {
			terms = max(terms, len(v.Total.Terms))
		}
	}
	if terms == 0 {
		p.addHint(r.Text, r.Test, r.Scope).guards = r.Guards
		p.addCountHint(r)
	}
	for i := range terms {
		p.addTotalHint(r, i, false)
		p.addTotalHint(r, i, true)
	}
}

// addCountHint takes index(x) <= 100 for a bound on the number of rounds.
func (p *Planner) addCountHint(r *model.Rule) {
	if s := r.Scope; s.Count != nil && r.Order == s.Index.Order {
		if most := r.BoundOn(s.Index, true); most != nil {
			p.addHint(r.Text, model.Apply(r.Test.Op, s.Count, most), s.Parent)
		}
	}
}

// addTotalHint puts, for each total in a rule, what its term may still make of it.
func (p *Planner) addTotalHint(r *model.Rule, index int, isShared bool) {
	in, isSum := r.Scope, true
	var shares []*model.Variable
	test := r.Test.Rewrite(func(e *model.Expr) *model.Expr {
		v := e.Variable
		if v == nil || v.Total == nil {
			return nil
		}
		t := v.Total.Terms[index%len(v.Total.Terms)]
		isSum = isSum && v.Total.Op == model.OpAdd
		if r.Order == r.Scope.Last {
			in = t.Anchor.Scope
		}
		shares = append(shares, t.Value.Variables()...)
		total := model.Apply(model.OpTotal, projectedTotal(t, isShared), t.Anchor.Expr())
		total.Kind, total.Variable = total.Args[0].Kind, v
		return total
	})
	if isShared {
		if !isSum || !test.IsComparison() || test.Op == model.OpUnequal {
			return
		} else if test.Op == model.OpEqual && test.Args[1].Op == model.OpTotal {
			slices.Reverse(test.Args)
		}
		if test.Args[0].Op != model.OpTotal {
			return
		}
		for _, v := range shares {
			p.traits[v.ID].hasExactSum = p.traits[v.ID].hasExactSum || test.Op == model.OpEqual
		}
		test.Op = min(test.Op, model.OpAtMost)
	}
	h := p.addHint(r.Text, test, in)
	h.order, h.guards, h.isCertain = r.Order, r.Guards, isSum
	if isShared {
		h.shares = shares
	}
}

// projectedTotal is the total once this round's term and all later ones are in. If it is shared, they are alike.
func projectedTotal(t *model.Term, isShared bool) *model.Expr {
	v := t.Into
	anyRound := func(e *model.Expr) *model.Expr {
		return &model.Expr{Op: model.OpAnyRound, Kind: e.Kind, Variable: v, Args: []*model.Expr{e}}
	}
	if v.Total.Op != model.OpAdd {
		return model.Apply(v.Total.Op, model.Apply(v.Total.Op, v.Expr(), t.Value), anyRound(t.Value))
	}
	later, perRound, isLoose := model.Number(0), model.Number(1), len(v.Total.Terms) > 1
	for _, s := range slices.Backward(t.Anchor.Scope.PathFrom(v.Scope)) {
		if s.Count == nil { // room is kept for every round, though not all take this alternative
			isLoose = true
			continue
		}
		left := s.Count.Minus(&model.Expr{Op: model.OpRound, Variable: s.Index})
		later = later.Plus(left.Times(perRound))
		perRound = perRound.Times(anyRound(s.Count))
	}
	if isShared {
		// Rounding each share up or down at random spreads a sum of 1 evenly too.
		share := t.Value.Minus(&model.Expr{Op: model.OpJitter, Kind: model.Decimal})
		return v.Expr().Plus(share.Times(later.Plus(model.Number(1))))
	}
	sum := v.Expr().Plus(t.Value).Plus(later.Times(anyRound(t.Value)))
	if isLoose {
		sum = sum.Plus(&model.Expr{Op: model.OpUnknown})
	}
	return sum
}

func (p *Planner) addWordHints(v *model.Variable) {
	length := v.Length.Expr()
	least, greatest, text := int64(1), int64(-1), v.Name+" is a word"
	if v.Spelling == model.AsJSON {
		least = 0
	}
	if pattern := regexpOf(v); pattern != nil {
		var shortest int64
		shortest, greatest = pattern.Automaton().Lengths()
		least, text = max(least, shortest), v.Name+" matches "+model.Quote(pattern.Text)
		fits := model.Apply(model.OpFits, length)
		fits.Pattern = pattern
		v.Length.Rules = append(v.Length.Rules, &model.Rule{Text: text, Test: fits})
	}
	p.addHint(text, model.Number(least).AtMost(length), v.Scope)
	if greatest >= 0 {
		p.addHint(text, length.AtMost(model.Number(greatest)), v.Scope)
	}
	counted, letters := model.Number(0), alphabetOf(v)
	for _, count := range v.Counts {
		p.addHint(text, model.Number(0).AtMost(count.Expr()), v.Scope)
		p.addHint(text, count.Expr().AtMost(length), v.Scope)
		rest := slices.DeleteFunc(slices.Clone(letters), count.Counted.Has)
		if len(letters)-len(rest) == len(count.Counted.Letters) {
			counted, letters = counted.Plus(count.Expr()), rest
		}
	}
	if len(letters) == 0 && v.Counts != nil {
		p.addHint(text, counted.Equal(length), v.Scope)
	} else if len(v.Counts) > 1 {
		p.addHint(text, counted.AtMost(length), v.Scope)
	}
}

// addRoomHint keeps the number of distinct values within what their ranges hold.
func (p *Planner) addRoomHint(anchor *model.Variable, text string, values []*model.Expr, isUnordered bool) {
	if anchor.Scope.InnermostRepeat() == nil || isUnordered {
		return
	}
	count, room := model.CountInBlock(anchor), model.Number(1)
	for _, e := range values {
		if e.Variable == nil || e.Kind != model.Integer {
			return
		}
		least, most := p.Limit(e.Variable, false), p.Limit(e.Variable, true)
		if least == nil || most == nil {
			return
		}
		room = room.Times(most.Minus(least).Plus(model.Number(1)))
	}
	block := anchor.Scope.Block()
	if count != nil && !room.Uses(func(v *model.Variable) bool { return !v.Scope.Encloses(block) }) {
		p.addHint(text, count.AtMost(model.Apply(model.OpMax, room, model.Number(0))), block)
	}
}

func (p *Planner) addGraphHints(g *model.Graph) {
	plan := p.graphPlan(g)
	// The nodes but one, which is how many edges a tree has.
	others, edges, in := g.Last.Minus(g.First), g.FirstScope().Count, g.FirstScope().Parent
	for _, property := range g.Properties {
		switch property.Name {
		case "tree":
			p.addHint(property.Text, edges.Equal(others), in)
		case "connected":
			p.addHint(property.Text, others.AtMost(edges), in)
		case "reaches":
			p.addHint(property.Text, property.Source.Equal(property.Target).Or(model.Number(0).Less(edges)), in)
		}
	}
	pairs := others.Times(others.Plus(model.Number(1)))
	if plan.isUnordered {
		p.addHint("the edges are distinct", edges.Times(model.Number(2)).AtMost(pairs), in)
	} else if plan.isUnique && plan.hasNoLoops {
		p.addHint("the edges are distinct", edges.AtMost(pairs), in)
	} else if plan.hasNoLoops {
		p.addHint("no edge is a loop", edges.Equal(model.Number(0)).Or(model.Number(0).Less(others)), in)
	}
}

// addBudgets adds a sum for each repeat that could otherwise make too large an input.
func (p *Planner) addBudgets() {
	for _, v := range slices.Clone(p.Variables) {
		size, most, term := 1.0, int64(maxValues), model.Number(1)
		for s := v.Scope.InnermostRepeat(); s != nil; s = s.Parent.InnermostRepeat() {
			size = model.Product(size, p.static.of(s.Count).hi)
		}
		if v.Length != nil {
			size, most, term = model.Product(size, p.static.start[v.Length.ID].hi), maxLetters, v.Length.Expr()
		}
		if !v.IsWritten || size <= float64(most) || p.impossible != nil {
			continue
		}
		whole := p.Scopes[0]
		sum := p.NewTotal("the input's size", model.OpAdd, model.Integer, whole)
		sum.AddTerm(term, v)
		fits := sum.Expr().AtMost(model.Number(most))
		budget := &model.Rule{Text: "the input is not too large", Test: fits, Scope: whole, Order: whole.Last}
		p.addTotalHint(budget, 0, false)
		p.propagate()
		if p.impossible != nil { // even the least input is larger
			p.hints, p.impossible = p.hints[:len(p.hints)-1], nil
			p.propagate()
		}
	}
}
