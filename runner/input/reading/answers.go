package reading

import (
	"math"
	"strconv"

	"example.com/cpjudge/runner/files/page"
	"example.com/cpjudge/runner/input/formula"
)

// Answers is what a statement says of how outputs compare.
type Answers struct {
	Tolerance         float64
	AnyCase, AnyOrder bool
	Several           bool // more than one answer is right
	// IsSet means that a function returns all the things of some kind, and that nothing is said of their order.
	IsSet bool
	// IsRounded means that real numbers are to be printed with so many digits, and no more.
	IsRounded bool
}

// ReadAnswers looks through all that may speak of the output.
func ReadAnswers(p *page.Page, isFunction bool) (a Answers) {
	split := &splitter{isKnown: func(string) bool { return false }, isFunction: isFunction}
	found := map[string]bool{}
	for _, role := range []page.Role{page.Output, page.Story, page.Constraints, page.Other, page.Examples} {
		for _, s := range split.sentences(p.Blocks(role), role) {
			if role != page.Examples {
				a.readTolerance(s)
			}
			for _, meaning := range saidOfAnswers(s) {
				found[meaning] = true
			}
			found["sorted"] = found["sorted"] || role == page.Story && s.has("order", "rising", "falling", "顺")
		}
	}
	a.AnyOrder, a.AnyCase = found["order"], found["case"]
	a.Several = found["several"] || found["alternative"] && a.Tolerance == 0 && !a.AnyCase && !a.AnyOrder ||
		found["construction"] && !isFunction || found["chance"] && isFunction
	a.IsSet = found["set"] && !found["sorted"] && isFunction
	return a
}

// saidOfAnswers returns the meanings of the phrases about answers that a sentence has.
func saidOfAnswers(s *sentence) (meanings []string) {
	isOfAnswer := s.role == page.Output || s.role < page.Output &&
		s.has("return", "returned", "print", "output", "answer", "accepted", "construct", "judge", "random", "randomly", "返", "输", "随")
	for at, t := range s.tokens {
		for _, p := range phrases()[t.Text] {
			if p.section != "answers" || !isOfAnswer && p.meaning != "alternative" {
				continue
			}
			m, ok := p.match(s.tokens, at)
			if !ok {
				continue
			}
			next := &sentence{tokens: s.tokens[m.end:min(len(s.tokens), m.end+2)]}
			switch isOfForm := next.has("order", "case", "register", "letter"); {
			case p.meaning == "order" && s.role != page.Output && !s.has("return", "returned", "print", "output", "answer", "返"),
				p.meaning == "case" && s.role != page.Output && !s.has("print", "output", "judge"),
				p.meaning == "construction" && at > 0,
				p.meaning == "several" && (isOfForm || s.has("error", "precision") || at > 0 && s.tokens[at-1].Is("not")):
			default:
				meanings = append(meanings, p.meaning)
			}
		}
	}
	return meanings
}

func (a *Answers) readTolerance(s *sentence) {
	isOfError := s.has("error", "errors", "precision", "accuracy", "accurate", "range", "differ", "differs", "difference",
		"tolerance", "误", "誤", "精") || s.has("accepted", "correct") && s.has("<=", "<")
	p := &formula.Parser{Tokens: s.tokens}
	for p.At < len(s.tokens) && a.Tolerance == 0 {
		start := p.At
		e := p.Expr()
		if e == nil {
			p.At++
			continue
		}
		x := e.Constant()
		isDigits := p.Peek(0).Is("digit") || p.Peek(0).Is("decimal") || p.Peek(1).Is("digit") || p.Peek(0).Is("decimals")
		switch {
		case isOfError && 0 < x && x <= 0.1 && (s.role != page.Constraints || s.has("accepted", "answer", "answers", "误")):
			a.Tolerance = roundedPower(x)
		case !isDigits || !(1 <= x && x <= 15) || s.role != page.Output || !s.has("decimal", "decimals", "pair", "precision"):
		case isOfError || start > 0 && s.tokens[start-1].Is(">="):
			a.Tolerance = roundedPower(math.Pow(10, -x))
		default:
			a.IsRounded = true
		}
	}
}

// roundedPower takes off the error that working out a power leaves.
func roundedPower(x float64) float64 {
	x, _ = strconv.ParseFloat(strconv.FormatFloat(x, 'e', 6, 64), 64)
	return x
}
