package harness

import (
	"slices"
	"strings"

	"example.com/cpjudge/runner/build/lex"
)

const cReserved = "auto bool char do double enum extern false float inline int long register restrict short " +
	"signed sizeof static true typedef typeof union unsigned void volatile while asm linux unix"

var cLanguage = language{
	reserved: cReserved,
	typeName: spelling("%s*",
		"void,int,long long,uint32_t,double,bool,char*,char,struct ListNode*,struct TreeNode*,struct Node*,struct NestedInteger*"),
	lex:          lex.C.Lex,
	declarations: declaredInC,
	isFunction:   lacksMain,
	wrap:         wrapC,
}

var cppLanguage = language{
	reserved: cReserved + " and bitand bitor catch class compl concept constexpr delete explicit export friend mutable " +
		"namespace new not nullptr operator or private protected public requires template this throw try typeid typename using virtual xor",
	typeName: spelling("vector<%s>",
		"void,int,long long,uint32_t,double,bool,string,char,ListNode*,TreeNode*,Node*,NestedInteger"),
	lex:           lex.C.Lex,
	declarations:  declaredInC,
	isFunction:    lacksMain,
	wrap:          wrapCpp,
	nameAnonymous: nameInCpp,
}

// lacksMain tells functions from programs in C and C++. Beside the function, a
// lone main inside an #if is a local test.
func lacksMain(source []byte, name string) bool {
	ts := lex.C.Lex(source)
	defined := ts.Has(lex.AnyDepth, name, "(") || ts.Has(0, golfName, "(") || solutionClass(ts) != nil
	var conditions, guarded int
	for i, t := range ts {
		switch {
		case t.Directive && t.StartLine && strings.HasPrefix(ts.At(i+1).Text, "if"):
			conditions++
		case ts.Match(i, "#", "endif"):
			conditions--
		case t.Text != "main":
		case !defined && (t.Depth == 0 || ts.Match(i, "main", "(")): // macros can hide brackets
			return false
		case t.Depth > 0 || t.Directive && !ts.Match(i+1, "(") && !ts.At(i+1).StartLine:
		case conditions == 0:
			return false
		default:
			guarded++
		}
	}
	return guarded < 2
}

// solutionClass gives the body of class Solution with its opening brace, or nil.
func solutionClass(ts lex.Tokens) lex.Tokens {
	for i, t := range ts {
		if t.Depth > 0 || !ts.Match(i, "class", "Solution") && !ts.Match(i, "struct", "Solution") || ts.Match(i+2, ";") {
			continue
		}
		if open := ts[i:].Index(0, "{"); open >= 0 {
			return ts[i+open : ts.Closer(i+open)]
		}
		break
	}
	return nil
}

// size is one of the parameters that carry a list's lengths in C.
type size struct{ Name, Type string }

// Sizes lists them for v, from the outside in.
func (v value) Sizes() []size {
	sizes := make([]size, len(v.Lengths))
	for level := range sizes {
		name := v.Name + strings.Repeat("Col", level) + "Size"
		switch {
		case v.Name != "":
		case level == 0:
			name = "returnSize"
		default:
			name = "return" + strings.Repeat("Column", level) + "Sizes"
		}
		sizes[level] = size{name, "int" + strings.Repeat("*", level)}
	}
	return sizes
}

// wrapC compiles the run-time support apart, out of reach of the source's macros
// and global names.
func wrapC(s *submission) (Wrapped, error) {
	ts := lex.C.Lex(s.source)
	if s.Methods != nil {
		s.Names = []string{s.CName()}
	}
	if err := s.findNamed(func(name string) bool { return ts.Has(0, name, "(") }); err != nil {
		return Wrapped{}, err
	}
	return s.including(ts, "call.c", "lists.c"), nil
}

// CName is the function's name in C, where a class Stack has stackCreate and stackPush.
func (f function) CName() string {
	prefix := func(class string) string { return strings.ToLower(class[:1]) + class[1:] }
	switch {
	case f.Methods != nil:
		return prefix(f.Name) + "Create"
	case f.Class != "":
		return prefix(f.Class) + f.Capital()
	}
	return f.Name
}

func definesStruct(ts lex.Tokens, name string) bool {
	return slices.ContainsFunc([]string{"struct", "class"}, func(word string) bool {
		return ts.Has(0, word, name, "{") || ts.Has(0, word, name, ":") || ts.Has(0, word, name, "final")
	})
}

// including gives a program of the named templates, the first of which includes the source.
func (s *submission) including(ts lex.Tokens, units ...string) Wrapped {
	s.supplyNodes(ts, func(name string) bool { return definesStruct(ts, name) })
	w := Wrapped{Files: map[string][]byte{s.File: s.source}, Entry: "judge_" + units[0]}
	w.Files["judge_io.h"] = render("io.h.tmpl", s)
	if s.HasNodes() {
		w.Files["judge_nodes.h"] = render("nodes.h.tmpl", s)
	}
	for _, unit := range units {
		w.Files["judge_"+unit] = render(unit+".tmpl", s)
		w.Sources = append(w.Sources, "judge_"+unit)
	}
	return w
}

func wrapCpp(s *submission) (Wrapped, error) {
	ts := lex.C.Lex(s.source)
	class := solutionClass(ts)
	free := slices.Clone(ts)
	for i := range free {
		if ts.Match(i-1, "::") { // a method defined outside its class
			free[i].Text = ""
		}
	}
	err := s.find(func(name string) string {
		method := "std::make_unique<Solution>()->" + name
		switch {
		case s.Methods != nil:
			if definesStruct(ts, name) {
				return name
			}
		case class.Has(1, name, "("):
			return method
		case free.Has(0, name, "(") || free.Has(0, name, "="):
			return name
		case class != nil && ts.Has(1, name, "("): // inherited
			return method
		}
		return ""
	})
	if err != nil {
		return Wrapped{}, err
	}
	return s.including(ts, "call.cpp"), nil
}
