// Package python writes a model as a validator, for an exported package, which must run without the judge.
package python

import (
	_ "embed"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/cpjudge/runner/input/model"
)

//go:embed validator.py
var frame string

// Validator returns a program for Python 3.8 or later that accepts what the model does. It exits as ICPC asks.
func Validator(m *model.Model) string {
	w := &writer{depth: 1}
	w.round(m.Scopes[0], m.Root)
	return strings.Replace(frame, "    raise NotImplementedError\n", w.String(), 1)
}

// writer writes, in Python, the steps that a walker takes.
type writer struct {
	strings.Builder
	depth int
}

func (w *writer) line(format string, args ...any) {
	fmt.Fprintf(w, strings.Repeat("    ", w.depth)+format+"\n", args...)
}

func (w *writer) indented(body func()) {
	w.depth++
	body()
	w.depth--
}

func (w *writer) require(test, constraint string) {
	w.line("if not (%s):", test)
	w.line("    text.reject(%s)", quote("this breaks "+constraint))
}

func (w *writer) round(s *model.Scope, body *model.Node) {
	initial := map[model.Op]string{model.OpAdd: "0", model.OpMin: "math.inf", model.OpMax: "-math.inf"}
	for _, v := range s.Totals {
		w.line("%s = %s", nameOf(v), initial[v.Total.Op])
	}
	for _, v := range s.Counters {
		w.line("%s = 0", nameOf(v))
	}
	for _, set := range s.Sets {
		w.line("seen%d = set()", set)
	}
	if s.Index != nil {
		w.commit(s.Index)
	}
	w.walk(body)
	w.check(s.FinalRules)
}

func (w *writer) walk(n *model.Node) {
	switch n.Kind {
	case model.RepeatNode:
		w.repeat(n)
	case model.ChoiceNode:
		w.choice(n)
	case model.ValueNode:
		w.read(n.Variable)
		w.commit(n.Variable)
	case model.LiteralNode:
		w.line("text.literal(%s)", quote(n.Literal))
	case model.LineNode:
		w.line("text.begin()")
		defer w.line("text.end()")
		fallthrough
	default:
		for _, item := range n.Items {
			w.walk(item)
		}
	}
}

func (w *writer) repeat(n *model.Node) {
	s, index := n.Scope, nameOf(n.Scope.Index)
	for _, v := range s.Kept {
		w.line("kept%d = []", v.ID)
	}
	for i := range s.Graphs {
		w.line("edges%d_%d = []", s.ID, i)
	}
	switch {
	case !s.IsOpen:
		w.line("count%d = %s", s.ID, expression(s.Count))
		w.require(fmt.Sprintf("count%d >= 0", s.ID), "the count "+s.Count.String())
		w.line("for %s in range(1, count%d + 1):", index, s.ID)
	case s.End == "":
		w.line("for %s in range(1, len(text.lines)):", index)
		w.line("    if text.peek() is None: break")
	default:
		w.line("for %s in range(1, len(text.lines)):", index)
		w.line("    if text.peek() in (None, %s): break", quote(s.End))
	}
	w.indented(func() {
		w.round(s, n.Items[0])
		for i, g := range s.Graphs {
			w.line("edges%d_%d.append((%s, %s))", s.ID, i, expression(g.From), expression(g.To))
		}
	})
	for i, g := range s.Graphs {
		for _, p := range g.Properties {
			args := []string{fmt.Sprintf("edges%d_%d", s.ID, i)}
			if p.Source != nil {
				args = append(args, expression(p.Source), expression(p.Target))
			} else if p.Name != "dag" {
				args = append(args, expression(g.First), expression(g.Last))
			}
			w.require(p.Name+"("+strings.Join(args, ", ")+")", p.Text)
		}
	}
}

// formOf returns the literals that a line starts with, with None for a value, and whether more may follow.
func formOf(line *model.Node) string {
	var start []string
	goesOn := "False"
	if slices.ContainsFunc(line.Items, func(item *model.Node) bool { return item.Kind != model.RunNode }) {
		goesOn = "True"
	}
	for _, item := range line.FirstRun() {
		if item.Variable == nil {
			start = append(start, quote(item.Literal))
			continue
		}
		start = append(start, "None")
		if item.Variable.Spelling != model.Plain {
			goesOn = "True"
			break
		}
	}
	return fmt.Sprintf("([%s], %s)", strings.Join(start, ", "), goesOn)
}

func (w *writer) choice(n *model.Node) {
	var forms []string
	for _, line := range n.Items {
		forms = append(forms, formOf(line))
	}
	w.line("form = text.choose(%s)", strings.Join(forms, ", "))
	for i, line := range n.Items {
		w.line("if form == %d:", i)
		w.indented(func() { w.round(line.Scope, line) })
	}
}

func (w *writer) read(v *model.Variable) {
	name := quote(v.Name)
	call := fmt.Sprintf("integer(%s)", name)
	switch {
	case v.Spelling == model.AsBoolean:
		call = fmt.Sprintf("json(%s, bool)", name)
	case v.Kind == model.Decimal && v.Decimals < 0:
		call = fmt.Sprintf("json(%s, int, float)", name)
	case v.Kind == model.Decimal:
		call = fmt.Sprintf("decimal(%s, %d)", name, v.Decimals)
	case v.Spelling == model.AsJSON:
		call = fmt.Sprintf("json(%s, str)", name)
	case v.Kind == model.Word:
		call = fmt.Sprintf("word(%s, %q)", name, map[model.Spelling]string{model.ToLineEnd: "line"}[v.Spelling])
	case v.SearchTree != "":
		call = fmt.Sprintf("search_tree(%s, %s)", name, quote(v.SearchTree))
	case v.CountsNodes:
		call = fmt.Sprintf("nodes(%s)", name)
	case v.Scope.IsTree:
		call = fmt.Sprintf(`integer(%s, "skip")`, name)
	case v.NodeOf != nil:
		call = fmt.Sprintf(`integer(%s, "allow")`, name)
	}
	w.line("%s = text.%s", nameOf(v), call)
	if v.Kind == model.Word {
		w.line("%s = len(%s)", nameOf(v.Length), nameOf(v))
	}
	for _, count := range v.Counts {
		w.line("%s = sum(map(%s.count, %s))", nameOf(count), nameOf(v), quote(string(count.Counted.Letters)))
	}
}

func (w *writer) commit(whole *model.Variable) {
	for _, v := range whole.Parts() {
		w.check(v.Rules)
		for _, m := range v.Members {
			if m.Distinct != "" {
				w.require(fmt.Sprintf("%s not in seen%d", keyOf(m), m.Set), m.Distinct)
			}
			w.line("seen%d.add(%s)", m.Set, keyOf(m))
		}
		for _, t := range v.Terms {
			w.line("%s = %s", nameOf(t.Into), expression(model.Apply(t.Into.Total.Op, t.Into.Expr(), t.Value)))
		}
		if v.KeptBy != nil {
			w.line("kept%d.append(%s)", v.ID, nameOf(v))
		}
		if v.Previous != nil {
			w.line("%s = %s", nameOf(v.Previous), nameOf(v))
			w.line("%s += 1", nameOf(v.EarlierCount))
		}
	}
}

func (w *writer) check(rules []*model.Rule) {
	for _, r := range rules {
		test := expression(r.Test)
		for _, guard := range r.Guards {
			test = nameOf(guard) + " == 0 or " + test
		}
		w.require(test, r.Text)
	}
}

// quote escapes all that is not ASCII, in ways that Python shares with Go.
func quote(text string) string { return strconv.QuoteToASCII(text) }
