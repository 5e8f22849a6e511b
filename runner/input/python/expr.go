package python

import (
	"fmt"
	"regexp/syntax"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"example.com/cpjudge/runner/input/model"
)

func nameOf(v *model.Variable) string {
	letters := strings.FieldsFunc(v.Name, func(r rune) bool { return r > unicode.MaxASCII || !unicode.IsLetter(r) })
	return fmt.Sprintf("%.20s_%d", strings.Join(letters, "_"), v.ID)
}

func list(values []*model.Expr) string {
	parts := make([]string, len(values))
	for i, e := range values {
		parts[i] = expression(e)
	}
	return strings.Join(parts, ", ")
}

func keyOf(m *model.Member) string {
	if m.IsUnordered {
		return "frozenset((" + list(m.Values) + "))"
	}
	return "(" + list(m.Values) + ")"
}

// names holds the operators that Python spells differently, or defines differently for integers.
var names = [...]string{
	model.OpAnd: "and", model.OpOr: "or", model.OpGCD: "math.gcd", model.OpPrime: "prime",
	model.OpDivide: "divide", model.OpRemainder: "remainder", model.OpPower: "power",
}

func expression(e *model.Expr) string {
	sign, precedence := e.Op.Sign()
	switch e.Op {
	case model.OpConstant:
		switch e.Kind {
		case model.Word:
			return quote(e.Constant.Text)
		case model.Decimal:
			return "(" + strconv.FormatFloat(e.Constant.Real, 'e', -1, 64) + ")"
		}
		return e.String()
	case model.OpVariable:
		return nameOf(e.Variable)
	case model.OpItem:
		places, s := "", e.Variable.Scope
		for i := len(e.Args) - 1; i >= 0; i, s = i-1, s.Parent {
			places = fmt.Sprintf(", (%s, count%d)", expression(e.Args[i]), s.ID) + places
		}
		return fmt.Sprintf("item(kept%d%s)", e.Variable.ID, places)
	case model.OpReaches:
		g := e.Graph
		return fmt.Sprintf("reaches(edges%d_%d, %s)", g.Scope.ID, slices.Index(g.Scope.Graphs, g), list(e.Args))
	case model.OpNot:
		return "(not " + expression(e.Args[0]) + ")"
	case model.OpAbsent:
		return fmt.Sprintf("(%s not in seen%d)", keyOf(e.Member), e.Member.Set)
	case model.OpMatches:
		return fmt.Sprintf("re.fullmatch(%s, %s)", quote(patternOf(e.Pattern)), expression(e.Args[0]))
	case model.OpAnd, model.OpOr, model.OpGCD, model.OpPrime:
		sign = names[e.Op]
	case model.OpDivide, model.OpRemainder, model.OpPower:
		if e.Kind == model.Integer {
			sign, precedence = names[e.Op], 0
		} else if e.Op == model.OpPower {
			sign, precedence = "math.pow", 0
		}
	}
	if precedence == 0 {
		return sign + "(" + list(e.Args) + ")"
	}
	return "(" + expression(e.Args[0]) + " " + sign + " " + expression(e.Args[1]) + ")"
}

// patternOf spells the pattern afresh, as the two languages name classes of letters differently.
func patternOf(p *model.Pattern) string {
	if p.Regexp == nil {
		var letters strings.Builder
		for _, r := range p.Letters {
			letters.WriteString(letter(r))
		}
		return "[" + letters.String() + "]*"
	}
	tree, _ := syntax.Parse(p.Text, syntax.Perl) // it has been parsed before
	return regexpOf(tree)
}

func letter(r rune) string {
	if r <= unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r)) {
		return string(r)
	} else if r <= 0xff {
		return fmt.Sprintf(`\x%02x`, r)
	}
	return fmt.Sprintf(`\U%08x`, r)
}

func regexpOf(tree *syntax.Regexp) string {
	var parts []string
	for _, sub := range tree.Sub {
		parts = append(parts, "(?:"+regexpOf(sub)+")")
	}
	for i, r := range tree.Rune {
		parts = append(parts, letter(r))
		if tree.Op == syntax.OpCharClass && i%2 == 0 {
			parts = append(parts, "-")
		}
	}
	whole := strings.Join(parts, "")
	switch tree.Op {
	case syntax.OpAlternate:
		return strings.Join(parts, "|")
	case syntax.OpCharClass:
		return "[" + whole + "]"
	case syntax.OpStar, syntax.OpPlus, syntax.OpQuest:
		return whole + map[syntax.Op]string{syntax.OpStar: "*", syntax.OpPlus: "+", syntax.OpQuest: "?"}[tree.Op]
	case syntax.OpRepeat:
		return strings.Replace(fmt.Sprintf("%s{%d,%d}", whole, tree.Min, tree.Max), ",-1}", ",}", 1)
	case syntax.OpLiteral:
		if tree.Flags&syntax.FoldCase != 0 {
			return "(?i:" + whole + ")"
		}
	}
	return whole + map[syntax.Op]string{
		syntax.OpAnyChar: ".", syntax.OpAnyCharNotNL: ".", syntax.OpNoMatch: "(?!)",
		syntax.OpBeginText: "^", syntax.OpBeginLine: "^", syntax.OpEndText: "$", syntax.OpEndLine: "$",
		syntax.OpWordBoundary: `\b`, syntax.OpNoWordBoundary: `\B`,
	}[tree.Op]
}
