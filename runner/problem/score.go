package problem

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"sync"
)

// native is the Format of problems.toml.
type native struct{}

func (native) Name() string     { return "native" }
func (native) Extras() []string { return nil }

func (native) Score(p *Problem, outcomes []Outcome) Score { return NewEvaluator(p).Score(outcomes) }
func (native) BuiltIn()                                   {}

// Evaluator scores outcomes by a problem's rules. It is safe for concurrent use.
type Evaluator struct {
	// RunScorer runs a group's Scorer on the results of its parts. Without it, such a group is JE.
	RunScorer func(group *ScoreTree, parts []GroupScore) (GroupScore, error)

	p          *Problem
	root       *ScoreTree
	cases      map[string]*ScoreTree // each in its first group
	shared     map[string]bool       // the cases that are in several
	groups     map[string]*ScoreTree
	parents    func() map[*ScoreTree]*ScoreTree
	hasScorers bool
}

// NewEvaluator reads p's rules, which must not change while it is in use.
func NewEvaluator(p *Problem) *Evaluator {
	e := &Evaluator{p: p, root: p.scoreTree(), cases: make(map[string]*ScoreTree, len(p.Cases)), groups: map[string]*ScoreTree{}}
	e.shared = map[string]bool{}
	e.parents = sync.OnceValue(e.findParents)
	e.index(e.root)
	return e
}

func (e *Evaluator) index(tree *ScoreTree) {
	if tree.IsCase && e.cases[tree.Name] != nil {
		e.shared[tree.Name] = true
		return
	} else if tree.IsCase {
		e.cases[tree.Name] = tree
		return
	}
	e.groups[tree.Name] = tree
	e.hasScorers = e.hasScorers || tree.Scorer != nil
	for _, part := range tree.Parts {
		e.index(part)
	}
}

// HasScorers reports whether Score needs RunScorer.
func (e *Evaluator) HasScorers() bool { return e.hasScorers }

// Worth returns the most that a case can score: 0 if it is not the problem's, and infinity if there is no bound.
func (e *Evaluator) Worth(name string) float64 { return e.leaf(name).Max }

func (e *Evaluator) leaf(name string) *ScoreTree {
	if leaf := e.cases[name]; leaf != nil {
		return leaf
	}
	return &ScoreTree{Name: name, IsCase: true, Unit: e.root.Unit}
}

// Weigh lets the number that the checker gave, or should have given, decide the outcome's verdict.
func (e *Evaluator) Weigh(o Outcome) Outcome {
	verdict, _, err := e.weigh(e.leaf(o.Case), o)
	if err != nil {
		o.Message = err.Error()
	} else if verdict == WA && o.Message == "" {
		o.Message = "the checker gave less than full marks"
	}
	o.Verdict = verdict
	return o
}

// Score combines the outcomes of the cases that ran, given in case order. JE scores nothing.
func (e *Evaluator) Score(outcomes []Outcome) Score {
	run := &evaluation{Evaluator: e, outcomes: make(map[string]Outcome, len(outcomes)), results: map[*ScoreTree]treeResult{}}
	score := Score{Verdict: SKIP, Max: finite(e.root.Max), byGroup: map[string]treeResult{}}
	forfeit := false
	for _, o := range outcomes {
		verdict, _, err := e.weigh(e.leaf(o.Case), o)
		run.fault = cmp.Or(run.fault, err)
		run.outcomes[o.Case] = o
		score.Verdict = combine(score.Verdict, verdict)
		// An outcome that is of no case judges the submission as a whole.
		forfeit = forfeit || failed(verdict) && e.cases[o.Case] == nil
	}
	root := run.evaluate(e.root)
	if e.root.VerdictRule != "" && root.verdict != SKIP && score.Verdict != JE && !forfeit {
		score.Verdict = root.verdict
	}
	if run.fault != nil {
		score.Verdict, score.Message = JE, run.fault.Error()
	}
	switch {
	case forfeit || score.Verdict == JE:
	case e.root.Aggregate == "verdict" && score.Verdict == AC:
		score.Points = e.root.Max
	default:
		score.Points = root.points
	}
	run.list(e.root, &score, forfeit)
	if places := e.p.ScorePrecision; places != nil {
		score.round(*places)
	}
	return score
}

// round does as CMS does: the total is that of the groups' exact points, and a half goes to the even neighbour.
func (s *Score) round(places int) {
	to := func(x float64) float64 {
		x, _ = strconv.ParseFloat(strconv.FormatFloat(x, 'f', places, 64), 64) // it has just been formatted
		return x
	}
	s.Points, s.Max = to(s.Points), to(s.Max)
	for i, g := range s.Groups {
		s.Groups[i].Points, s.Groups[i].Max = to(g.Points), to(g.Max)
	}
}

// evaluation is one call of Score.
type evaluation struct {
	*Evaluator
	outcomes map[string]Outcome
	results  map[*ScoreTree]treeResult // of the groups so far
	fault    error                     // the first that makes the verdict JE
}

// treeResult is what a case or a group came to.
type treeResult struct {
	verdict  Verdict // SKIP if none of it was judged
	points   float64
	complete bool // all of it was judged
	blocked  bool // a group that it needs did not pass
}

func (r treeResult) passed() bool { return r.complete && !r.blocked && !failed(r.verdict) }

func (run *evaluation) evaluate(tree *ScoreTree) treeResult {
	if tree.IsCase {
		o, ok := run.outcomes[tree.Name]
		if !ok || o.Verdict == SKIP {
			return treeResult{verdict: SKIP}
		}
		verdict, points, _ := run.weigh(tree, o) // Score has noted the fault
		return treeResult{verdict: verdict, points: points, complete: true}
	}
	if result, done := run.results[tree]; done {
		return result
	}
	run.results[tree] = treeResult{verdict: SKIP} // so that groups which need each other fail, and do not loop
	result := run.combineParts(tree)
	if tree.Range != nil && result.verdict == AC && result.complete && !within(result.points, tree.Range[0], tree.Range[1]) {
		run.fault = cmp.Or(run.fault, fmt.Errorf("the group %s scored %g, outside its range of %g to %g", tree.Name, result.points, tree.Range[0], tree.Range[1]))
	}
	for _, need := range tree.Needs {
		if group := run.groups[need]; group != nil && !run.evaluate(group).passed() {
			result.points, result.blocked = 0, true
		}
	}
	run.results[tree] = result
	return result
}

func (run *evaluation) combineParts(group *ScoreTree) treeResult {
	var verdicts []Verdict
	var points []float64
	complete := true
	for _, part := range group.Parts {
		got := run.evaluate(part)
		if group.LastOnly && got.verdict != SKIP {
			verdicts, points = nil, nil
		}
		verdicts, points = append(verdicts, got.verdict), append(points, got.points)
		complete = complete && got.complete
		if group.Break && failed(got.verdict) {
			break
		}
	}
	result := treeResult{verdict: group.verdict(verdicts), complete: complete}
	switch {
	case group.Scorer != nil:
		if complete && !slices.Contains(verdicts, JE) && len(verdicts) > 0 {
			result.verdict, result.points = run.askScorer(group, verdicts, points)
		}
	case group.Aggregate == "all" || group.Aggregate == "verdict":
		if result.verdict == AC && (complete || group.Aggregate == "verdict") {
			result.points = group.Max
		}
	default:
		result.points = aggregate(group.Aggregate, points)
	}
	return result
}

func (run *evaluation) askScorer(group *ScoreTree, verdicts []Verdict, points []float64) (Verdict, float64) {
	parts := make([]GroupScore, len(verdicts))
	for i := range parts {
		parts[i] = GroupScore{Verdict: verdicts[i], Points: points[i]}
	}
	said, err := GroupScore{}, fmt.Errorf("the group %s has a scorer, which only a Runner can run", group.Name)
	if run.RunScorer != nil {
		said, err = run.RunScorer(group, parts)
	}
	if err != nil {
		run.fault = cmp.Or(run.fault, err)
		return JE, 0
	}
	return said.Verdict, said.Points
}

// list adds the groups at and below tree to the score.
func (run *evaluation) list(tree *ScoreTree, score *Score, forfeit bool) {
	if tree.IsCase {
		return
	}
	result, reached := run.results[tree]
	if !reached || result.blocked || result.verdict == AC && !result.complete {
		result.verdict = SKIP
	}
	if forfeit {
		result.points = 0
	}
	score.byGroup[tree.Name] = result
	if tree.Shown {
		score.Groups = append(score.Groups, GroupScore{tree.Name, result.verdict, result.points, finite(tree.Max)})
	}
	for _, part := range tree.Parts {
		run.list(part, score, forfeit)
	}
}

func failed(v Verdict) bool { return v != AC && v != SKIP }

// combine adds a later verdict to those so far: JE outranks everything, then
// the first failure, then AC.
func combine(soFar, next Verdict) Verdict {
	if next == JE || soFar == SKIP || soFar == AC && next != SKIP {
		return next
	}
	return soFar
}

var worstFirst = []Verdict{JE, RE, MLE, TLE, OLE, WA, AC, SKIP}

func (group *ScoreTree) verdict(parts []Verdict) Verdict {
	first := SKIP
	for _, v := range parts {
		first = combine(first, v)
	}
	switch {
	case !failed(first):
		return first
	case group.VerdictRule == "always_accept", group.AcceptAny && slices.Contains(parts, AC):
		return AC
	case group.VerdictRule == "worst_error":
		return slices.MinFunc(parts, func(a, b Verdict) int { return slices.Index(worstFirst, a) - slices.Index(worstFirst, b) })
	}
	return first
}

func aggregate(mode string, points []float64) float64 {
	switch {
	case len(points) == 0:
		return 0
	case mode == "min":
		return slices.Min(points)
	case mode == "max":
		return slices.Max(points)
	}
	var sum float64
	for _, x := range points {
		sum += x
	}
	if mode == "avg" {
		sum /= float64(len(points))
	}
	return finite(sum)
}

// finite returns 0 for infinity. It drops the error of a sum, so that seven sevenths of 100 are 100.
func finite(x float64) float64 {
	switch {
	case math.IsInf(x, 0):
		return 0
	case math.Abs(x) > 1e6: // scaling this would change its last digits
		return x
	}
	return math.Round(x*1e9) / 1e9
}
