package describe

import (
	_ "embed"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

//go:embed validator.py
var pythonFrame string

// Python returns a validator for Python 3.8 or later, which accepts what Validate does. It exits as the ICPC format asks.
func (d *Description) Python() string {
	w := &pythonWriter{depth: 1}
	w.round(d.model.scopes[0], d.model.root)
	return strings.Replace(pythonFrame, "    raise NotImplementedError\n", w.String(), 1)
}

// pythonWriter writes, in Python, the steps that a walker takes.
type pythonWriter struct {
	strings.Builder
	depth int
}

func (w *pythonWriter) line(format string, args ...any) {
	fmt.Fprintf(w, strings.Repeat("    ", w.depth)+format+"\n", args...)
}

func (w *pythonWriter) indented(body func()) {
	w.depth++
	body()
	w.depth--
}

func (w *pythonWriter) require(test, constraint string) {
	w.line("if not (%s):", test)
	w.indented(func() { w.line("text.reject(%s)", pythonText("this breaks "+constraint)) })
}

func (w *pythonWriter) round(s *scope, body *node) {
	for _, v := range s.totals {
		w.line("%s = %s", pythonName(v), map[op]string{opAdd: "0", opMin: "math.inf", opMax: "-math.inf"}[v.total.op])
	}
	for _, v := range s.counters {
		w.line("%s = 0", pythonName(v))
	}
	for _, set := range s.sets {
		w.line("seen%d = set()", set)
	}
	if s.index != nil {
		w.commit(s.index)
	}
	w.walk(body)
	w.check(s.closing)
}

func (w *pythonWriter) walk(n *node) {
	switch n.kind {
	case repeatNode:
		w.repeat(n)
	case choiceNode:
		w.choice(n)
	case valueNode:
		w.read(n.variable)
		w.commit(n.variable)
	case literalNode:
		w.line("text.literal(%s)", pythonText(n.literal))
	case lineNode:
		w.line("text.begin()")
		defer w.line("text.end()")
		fallthrough
	default:
		for _, item := range n.items {
			w.walk(item)
		}
	}
}

func (w *pythonWriter) repeat(n *node) {
	s, index := n.scope, pythonName(n.scope.index)
	for _, v := range s.kept {
		w.line("kept%d = []", v.id)
	}
	for i := range s.graphs {
		w.line("edges%d_%d = []", s.id, i)
	}
	switch {
	case !s.isOpen:
		w.line("count%d = %s", s.id, python(s.count))
		w.require(fmt.Sprintf("count%d >= 0", s.id), "the count "+s.count.String())
		w.line("for %s in range(1, count%d + 1):", index, s.id)
	case s.end == "":
		w.line("for %s in range(1, len(text.lines)):", index)
		w.line("    if text.peek() is None: break")
	default:
		w.line("for %s in range(1, len(text.lines)):", index)
		w.line("    if text.peek() in (None, %s): break", pythonText(s.end))
	}
	w.indented(func() {
		w.round(s, n.items[0])
		for i, g := range s.graphs {
			w.line("edges%d_%d.append((%s, %s))", s.id, i, python(g.from), python(g.to))
		}
	})
	for i, g := range s.graphs {
		for _, p := range g.properties {
			args := []string{fmt.Sprintf("edges%d_%d", s.id, i)}
			if p.source != nil {
				args = append(args, python(p.source), python(p.target))
			} else if p.name != "dag" {
				args = append(args, python(g.first), python(g.last))
			}
			w.require(p.name+"("+strings.Join(args, ", ")+")", p.text)
		}
	}
}

func (w *pythonWriter) choice(n *node) {
	forms := make([]string, len(n.items))
	for i, line := range n.items {
		var start []string
		goesOn := slices.ContainsFunc(line.items, func(item *node) bool { return item.kind != runNode })
		for j := 0; len(line.items) > 0 && line.items[0].kind == runNode && j < len(line.items[0].items); j++ {
			item := line.items[0].items[j]
			if start = append(start, "None"); item.variable == nil {
				start[j] = pythonText(item.literal)
			} else if item.variable.spelling != plain {
				goesOn = true
				break
			}
		}
		forms[i] = fmt.Sprintf("([%s], %s)", strings.Join(start, ", "), map[bool]string{true: "True", false: "False"}[goesOn])
	}
	w.line("form = text.choose(%s)", strings.Join(forms, ", "))
	for i, line := range n.items {
		w.line("if form == %d:", i)
		w.indented(func() { w.round(line.scope, line) })
	}
}

func (w *pythonWriter) read(v *variable) {
	name := pythonText(v.name)
	call := fmt.Sprintf("integer(%s)", name)
	switch {
	case v.spelling == asBoolean:
		call = fmt.Sprintf("json(%s, bool)", name)
	case v.kind == decimal && v.decimals < 0:
		call = fmt.Sprintf("json(%s, int, float)", name)
	case v.kind == decimal:
		call = fmt.Sprintf("decimal(%s, %d)", name, v.decimals)
	case v.spelling == asJSON:
		call = fmt.Sprintf("json(%s, str)", name)
	case v.kind == word:
		call = fmt.Sprintf("word(%s, %q)", name, map[spelling]string{toLineEnd: "line"}[v.spelling])
	case v.countsNodes:
		call = fmt.Sprintf("nodes(%s)", name)
	case v.scope.isTree:
		call = fmt.Sprintf(`integer(%s, "skip")`, name)
	case v.among != nil:
		call = fmt.Sprintf(`integer(%s, "allow")`, name)
	}
	if w.line("%s = text.%s", pythonName(v), call); v.kind == word {
		w.line("%s = len(%s)", pythonName(v.length), pythonName(v))
	}
	for _, count := range v.counts {
		w.line("%s = sum(map(%s.count, %s))", pythonName(count), pythonName(v), pythonText(string(count.counted.letters)))
	}
}

func (w *pythonWriter) commit(whole *variable) {
	for _, v := range whole.parts() {
		w.check(v.rules)
		for _, m := range v.members {
			if m.distinct != "" {
				w.require(fmt.Sprintf("%s not in seen%d", pythonKey(m), m.set), m.distinct)
			}
			w.line("seen%d.add(%s)", m.set, pythonKey(m))
		}
		for _, t := range v.terms {
			w.line("%s = %s", pythonName(t.into), python(apply(t.into.total.op, valueOf(t.into), t.value)))
		}
		if v.keptBy != nil {
			w.line("kept%d.append(%s)", v.id, pythonName(v))
		}
		if v.previous != nil {
			w.line("%s = %s", pythonName(v.previous), pythonName(v))
			w.line("%s += 1", pythonName(v.earlier))
		}
	}
}

func (w *pythonWriter) check(rules []*rule) {
	for _, r := range rules {
		test := python(r.test)
		for _, guard := range r.guards {
			test = pythonName(guard) + " == 0 or " + test
		}
		w.require(test, r.text)
	}
}

// pythonText escapes all that is not ASCII, in ways that Python shares with Go.
func pythonText(text string) string { return strconv.QuoteToASCII(text) }
