package reading

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"example.com/cpjudge/runner/files/page"
	"example.com/cpjudge/runner/files/text"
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
	split := &splitter{names: &formula.Names{IsFunction: isFunction}}
	found := map[string]bool{}
	for _, role := range []page.Role{page.Output, page.Story, page.Constraints, page.Other, page.Examples} {
		for _, s := range split.sentences(p.Blocks(role), role) {
			if role != page.Examples {
				a.readTolerance(s)
			}
			for _, meaning := range saidOfAnswers(s) {
				found[meaning] = true
			}
			found["single"] = found["single"] || role <= page.Output && singlesOut().MatchString(s.text)
			found["witness"] = found["witness"] || role == page.Output && saysYes().MatchString(s.text)
			found["sorted"] = found["sorted"] || role == page.Story && s.has("order", "rising", "falling", "顺")
		}
	}
	a.AnyOrder, a.AnyCase = found["order"] || found["returned"], found["case"]
	// Many pages only hint that an example is wanted. To say "cannot tell" in vain does less harm than a wrong WA.
	isHinted := (found["witness"] || found["bounded"] || found["solvable"]) && !isFunction && a.Tolerance == 0
	wantsExample := (found["example"] || found["wanted"] || found["any"] || isHinted) && showsExample(p) ||
		found["any"] && isFunction
	a.Several = found["several"] || found["alternative"] && a.Tolerance == 0 && !a.AnyCase && !a.AnyOrder ||
		found["construction"] && !isFunction || found["chance"] && isFunction || wantsExample && !found["single"]
	a.IsSet = found["set"] && !found["sorted"] && isFunction
	return a
}

// singlesOut finds the words that leave one right answer, where a page asks for "a sequence such that …".
var singlesOut = text.Regexp(`(?i)unique|lexicographically|is the only one`)

// saysYes finds a decision. Whatever the samples print after one is mostly its proof, of which there are many.
var saysYes = text.Regexp(`(?i)\byes\b`)

// refusal finds an output that stands for no solution, as it follows a word such as "print". \x60 is a backquote.
var refusal = text.Regexp(`(?i)\b(?:print|output|write|return)\b[^.\d]{0,40}?(?:` +
	`[\s"'«“$\x60]([-−–]\s?1)(?:$|[^\d.,]|[.,](?:$|\D))|` +
	`["'«“\x60](no|no solution|impossible)["'»”\x60])`)

func refusalsOf(p *page.Page) (refusals []string) {
	for _, b := range p.Blocks(page.Output) {
		for _, found := range refusal().FindAllStringSubmatch(b.Text, -1) {
			if found[1] != "" {
				found[2] = "-1"
			}
			refusals = append(refusals, strings.ToLower(found[2]))
		}
	}
	return slices.Compact(refusals)
}

var plainAnswer = text.Regexp(`^(?:-?[1-9]\d*|0|yes|no)?$`)

// showsExample reports whether the samples' outputs are more than counts and decisions, one to a line.
// A decision is a line that the description of the output spells out.
func showsExample(p *page.Page) bool {
	spelt := map[string]bool{}
	for _, b := range p.Blocks(page.Output) {
		for word := range strings.FieldsFuncSeq(strings.ToLower(b.Text), isNotLetter) {
			spelt[word] = true
		}
	}
	for _, sample := range p.Samples {
		for line := range strings.Lines(strings.ToLower(sample.Answer)) {
			if line = strings.TrimSpace(line); !spelt[line] && !plainAnswer().MatchString(line) {
				return true
			}
		}
	}
	return false
}

func isNotLetter(r rune) bool { return !unicode.IsLetter(r) }

var speaksOfAnswer = class("return returned print output answer accepted construct judge random randomly 返 输 随")

// heldAnywhere are the meanings whose phrases need no other word about the answer.
var heldAnywhere = []string{"alternative", "set", "returned", "example", "wanted", "any", "solvable"}

// saidOfAnswers returns the meanings of the phrases about answers that a sentence has.
func saidOfAnswers(s *sentence) (meanings []string) {
	isOfAnswer := s.role == page.Output || s.role < page.Output && slices.ContainsFunc(s.tokens, speaksOfAnswer)
	for at, t := range s.tokens {
		for _, p := range phrases()[t.Text] {
			if p.section != "answers" || !isOfAnswer && !slices.Contains(heldAnywhere, p.meaning) {
				continue
			}
			if m, ok := p.match(s.tokens, at); ok && s.means(p.meaning, at, m) {
				meanings = append(meanings, p.meaning)
			}
		}
	}
	return meanings
}

// means reports whether a phrase about answers, from one token to another, has its meaning in this sentence.
func (s *sentence) means(meaning string, start int, m match) bool {
	switch meaning {
	case "order":
		return s.role == page.Output || s.has("return", "returned", "print", "output", "answer", "返")
	case "case":
		return s.role == page.Output || s.has("print", "output", "judge")
	case "set", "wanted": // under "Output", that would be the format
		return s.role == page.Story
	case "example", "any":
		return s.role <= page.Output
	case "witness":
		return s.role == page.Output
	case "solvable":
		return s.role == page.Output || s.role == page.Story
	case "bounded": // a page that bounds what is printed leaves a choice, but it also bounds its indices
		return s.role == page.Output && m.exprs["B"].Text != "i" && m.exprs["B"].Text != "j"
	case "construction":
		return start == 0
	case "several":
		isOfForm := has(window(s.tokens, m.end, m.end+2), "order", "case", "register", "letter")
		return !isOfForm && !s.has("error", "precision") && !has(window(s.tokens, start-1, start), "not")
	}
	return true
}

var speaksOfError = class(`error errors precision accuracy accurate range differ differs difference tolerance
	误 誤 精`)

func (a *Answers) readTolerance(s *sentence) {
	isOfError := slices.ContainsFunc(s.tokens, speaksOfError) || s.has("accepted", "correct") && s.has("<=", "<")
	isOfAnswer := s.role != page.Constraints || s.has("accepted", "answer", "answers", "误")
	isOfPlaces := s.role == page.Output && s.has("decimal", "decimals", "pair", "precision") // a point is a pair
	for p := (&formula.Parser{Tokens: s.tokens}); p.At < len(s.tokens) && a.Tolerance == 0; {
		isLeast := p.Peek(-1).Is(">=")
		e := p.Expr()
		if e == nil {
			p.At++
			continue
		}
		x := e.Constant()
		countsDigits := 1 <= x && x <= 15 && (p.Peek(0).Is("digit", "decimal", "decimals") || p.Peek(1).Is("digit"))
		switch {
		case isOfError && isOfAnswer && 0 < x && x <= 0.1:
			a.Tolerance = roundedPower(x)
		case !countsDigits || !isOfPlaces:
		case isOfError || isLeast:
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
