package problem

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"sync"
)

// Evaluator scores outcomes by a problem's tree. It never changes.
type Evaluator struct {
	p       *Problem
	root    *ScoreTree
	cases   map[string]*ScoreTree // each in its first group
	shared  map[string]bool       // the cases that are in several
	groups  map[string]*ScoreTree
	parents func() map[*ScoreTree]*ScoreTree
}

// RunScorer runs a group's Scorer on the results of its parts.
type RunScorer func(group *ScoreTree, parts []GroupScore) (GroupScore, error)

// NewEvaluator indexes p's tree.
func NewEvaluator(p *Problem) *Evaluator {
	e := &Evaluator{
		p: p, root: p.Tree(),
		cases: make(map[string]*ScoreTree, len(p.Cases)), shared: map[string]bool{}, groups: map[string]*ScoreTree{},
	}
	e.parents = sync.OnceValue(e.findParents)
	for part := range e.root.All() {
		switch {
		case !part.IsCase:
			e.groups[part.Name] = part
		case e.cases[part.Name] == nil:
			e.cases[part.Name] = part
		default:
			e.shared[part.Name] = true
		}
	}
	return e
}

// MaxScore returns the most that a submission can score, or 0 if there is no bound.
func (e *Evaluator) MaxScore() float64 { return e.rounded(finite(e.root.Max)) }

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
// If runScorer is nil, a group that has a scorer is JE.
func (e *Evaluator) Score(outcomes []Outcome, runScorer RunScorer) Score {
	run := &evaluation{
		Evaluator: e, runScorer: runScorer,
		weighed: make(map[string]weighed, len(outcomes)), results: map[*ScoreTree]treeResult{},
	}
	score := Score{Verdict: SKIP, Max: e.MaxScore(), byGroup: map[string]treeResult{}}
	forfeit := false
	for _, o := range outcomes {
		verdict, points, err := e.weigh(e.leaf(o.Case), o)
		run.fault = cmp.Or(run.fault, err)
		run.weighed[o.Case] = weighed{o, verdict, points}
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
	case e.root.Aggregate == ByVerdict && score.Verdict == AC:
		score.Points = e.rounded(e.root.Max)
	default:
		score.Points = e.rounded(root.points)
	}
	run.list(e.root, &score, forfeit)
	return score
}

// rounded does as CMS does: a total is that of the groups' exact points, and a half goes to the even neighbour.
func (e *Evaluator) rounded(x float64) float64 {
	if places := e.p.ScorePrecision; places != nil {
		x, _ = strconv.ParseFloat(strconv.FormatFloat(x, 'f', *places, 64), 64) // it has just been formatted
	}
	return x
}

// evaluation is one call of Score.
type evaluation struct {
	*Evaluator
	runScorer RunScorer
	weighed   map[string]weighed        // by case
	results   map[*ScoreTree]treeResult // of the groups so far
	fault     error                     // the first that makes the verdict JE
}

// weighed is an outcome, and what it comes to in its case's first group.
type weighed struct {
	outcome Outcome
	verdict Verdict
	points  float64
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
		got, ok := run.weighed[tree.Name]
		if !ok || got.verdict == SKIP {
			return treeResult{verdict: SKIP}
		} else if tree != run.cases[tree.Name] { // in another group it may be worth more or less
			got.verdict, got.points, _ = run.weigh(tree, got.outcome)
		}
		return treeResult{verdict: got.verdict, points: got.points, complete: true}
	}
	if result, done := run.results[tree]; done {
		return result
	}
	run.results[tree] = treeResult{verdict: SKIP} // so that groups which need each other fail, and do not loop
	result := run.combineParts(tree)
	if tree.Range != nil && result.verdict == AC && result.complete &&
		!Within(result.points, tree.Range[0], tree.Range[1]) {
		run.fault = cmp.Or(run.fault, fmt.Errorf("the group %s scored %g, outside its range of %g to %g",
			tree.Name, result.points, tree.Range[0], tree.Range[1]))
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
	case group.Aggregate == All || group.Aggregate == ByVerdict:
		if result.verdict == AC && (complete || group.Aggregate == ByVerdict) {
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
	if run.runScorer != nil {
		said, err = run.runScorer(group, parts)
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
		shown := GroupScore{tree.Name, result.verdict, run.rounded(result.points), run.rounded(finite(tree.Max))}
		score.Groups = append(score.Groups, shown)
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
	case group.VerdictRule == AlwaysAccept, group.AcceptAny && slices.Contains(parts, AC):
		return AC
	case group.VerdictRule == WorstError:
		return slices.MinFunc(parts, func(a, b Verdict) int {
			return slices.Index(worstFirst, a) - slices.Index(worstFirst, b)
		})
	}
	return first
}

func aggregate(mode Aggregate, points []float64) float64 {
	switch {
	case len(points) == 0:
		return 0
	case mode == Min:
		return slices.Min(points)
	case mode == Max:
		return slices.Max(points)
	}
	var sum float64
	for _, x := range points {
		sum += x
	}
	if mode == Average {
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
