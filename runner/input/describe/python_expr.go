package describe

import (
	"fmt"
	"regexp/syntax"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

func pythonName(v *variable) string {
	letters := strings.FieldsFunc(v.name, func(r rune) bool { return r > unicode.MaxASCII || !unicode.IsLetter(r) })
	return fmt.Sprintf("%.20s_%d", strings.Join(letters, "_"), v.id)
}

func pythonList(values []*expr) string {
	parts := make([]string, len(values))
	for i, e := range values {
		parts[i] = python(e)
	}
	return strings.Join(parts, ", ")
}

func pythonKey(m *member) string {
	if m.isUnordered {
		return "frozenset((" + pythonList(m.values) + "))"
	}
	return "(" + pythonList(m.values) + ")"
}

func python(e *expr) string {
	sign, precedence := e.op.sign()
	switch e.op {
	case opConstant:
		switch e.kind {
		case word:
			return pythonText(e.constant.s)
		case decimal:
			return "(" + strconv.FormatFloat(e.constant.x, 'e', -1, 64) + ")"
		}
		return e.String()
	case opVariable:
		return pythonName(e.variable)
	case opItem:
		places, s := "", e.variable.scope
		for i := len(e.args) - 1; i >= 0; i, s = i-1, s.parent {
			places = fmt.Sprintf(", (%s, count%d)", python(e.args[i]), s.id) + places
		}
		return fmt.Sprintf("item(kept%d%s)", e.variable.id, places)
	case opReaches:
		return fmt.Sprintf("reaches(edges%d_%d, %s)", e.graph.scope.id, slices.Index(e.graph.scope.graphs, e.graph), pythonList(e.args))
	case opNot:
		return "(not " + python(e.args[0]) + ")"
	case opAbsent:
		return fmt.Sprintf("(%s not in seen%d)", pythonKey(e.member), e.member.set)
	case opMatches:
		return fmt.Sprintf("re.fullmatch(%s, %s)", pythonText(e.pattern.python()), python(e.args[0]))
	case opAnd, opOr:
		sign = map[op]string{opAnd: "and", opOr: "or"}[e.op]
	case opGCD, opPrime:
		sign = map[op]string{opGCD: "math.gcd", opPrime: "prime"}[e.op]
	case opDivide, opRemainder, opPower:
		if e.kind == integer {
			sign, precedence = map[op]string{opDivide: "divide", opRemainder: "remainder", opPower: "power"}[e.op], 0
		} else if e.op == opPower {
			sign, precedence = "math.pow", 0
		}
	}
	if precedence == 0 {
		return sign + "(" + pythonList(e.args) + ")"
	}
	return "(" + python(e.args[0]) + " " + sign + " " + python(e.args[1]) + ")"
}

// python spells the pattern afresh, as the two languages name classes of letters differently.
func (p *pattern) python() string {
	if p.whole == nil {
		var letters strings.Builder
		for _, r := range p.letters {
			letters.WriteString(pythonLetter(r))
		}
		return "[" + letters.String() + "]*"
	}
	tree, _ := syntax.Parse(p.text, syntax.Perl) // it has been parsed before
	return pythonRegexp(tree)
}

func pythonLetter(r rune) string {
	if r <= unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r)) {
		return string(r)
	} else if r <= 0xff {
		return fmt.Sprintf(`\x%02x`, r)
	}
	return fmt.Sprintf(`\U%08x`, r)
}

func pythonRegexp(tree *syntax.Regexp) string {
	var parts []string
	for _, sub := range tree.Sub {
		parts = append(parts, "(?:"+pythonRegexp(sub)+")")
	}
	for i, r := range tree.Rune {
		if parts = append(parts, pythonLetter(r)); tree.Op == syntax.OpCharClass && i%2 == 0 {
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
