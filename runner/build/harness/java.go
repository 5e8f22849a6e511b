package harness

import (
	"slices"
	"strings"

	"example.com/cpjudge/runner/build/lex"
)

var javaLanguage = language{
	reserved: "abstract assert boolean byte catch char class do double enum extends false final finally float implements " +
		"instanceof int long native new null private protected public short static super synchronized this throw throws " +
		"transient true try void volatile while",
	typeName:     spelling("%s[]", "void,int,long,int,double,boolean,String,char,ListNode,TreeNode,Node,NestedInteger"),
	lex:          lex.Java.Lex,
	declarations: func(source []byte) []Declaration { return declaredInBraces(lex.Java.Lex(source), "") },
	isFunction: func(source []byte, _ string) bool {
		return !lex.Java.Lex(source).Has(lex.AnyDepth, "void", "main", "(")
	},
	wrap:          wrapJava,
	nameAnonymous: nameInJava,
}

// wrapJava leaves the method's types to reflection, which is why it needs a probe.
func wrapJava(s *submission) (Wrapped, error) {
	ts := lex.Java.Lex(s.source)
	s.Owner = "Solution"
	if s.Methods != nil {
		s.Owner = s.Name
	}
	path := javaClassPath(ts, s.Owner)
	bare := path == nil // methods with no class around them
	err := s.findNamed(func(name string) bool {
		if s.Methods != nil {
			return !bare
		}
		return ts.Has(0, name, "(") || ts.Has(len(path), name, "(")
	})
	if err != nil {
		return Wrapped{}, err
	} else if !bare {
		s.Owner = strings.Join(path, "$")
	}
	s.supplyNodes(ts, func(name string) bool { return ts.Has(lex.AnyDepth, "class", name) })
	body := 0 // the offset after the package and import lines
	for i := 0; ts.Match(i, "package") || ts.Match(i, "import"); {
		length := ts[i:].Index(0, ";")
		if length < 0 {
			break
		}
		body = ts[i+length].End()
		if ts.Match(i, "package") || ts.Match(i+1, "javafx", ".", "util") { // its Pair is supplied
			erase(s.source[ts[i].Offset:body])
			clear(ts[i : i+length])
		}
		i += length + 1
	}
	for _, t := range ts {
		if t.Depth == 0 && t.Text == "public" { // a public class would dictate the file's name
			erase(s.source[t.Offset:t.End()])
		}
	}
	var open, end []byte
	if bare {
		open, end = []byte("class Solution {"), []byte("\n}")
	}
	ownPair := slices.ContainsFunc([]string{"class", "record", "interface", "."}, func(word string) bool { return ts.Has(0, word, "Pair") })
	if ts.Has(lex.AnyDepth, "Pair") && !ownPair {
		end = append(end, render("java.pair", nil)...)
	}
	end = append(end, render("java.nodes", s)...)
	return Wrapped{
		Files: map[string][]byte{
			s.File:            slices.Concat(s.source[:body], render("java.imports", nil), open, s.source[body:], end),
			"judge_call.java": render("call.java.tmpl", s),
		},
		Sources: []string{s.File, "judge_call.java"},
		Entry:   "JudgeCall",
		Probe:   true,
	}, nil
}

// javaClassPath returns the names that lead to a class: its own, after that of any class around it, as editors' plug-ins have one.
func javaClassPath(ts lex.Tokens, name string) []string {
	if ts.Has(0, "class", name) {
		return []string{name}
	}
	for i := ts.Index(1, "class", name); i >= 0; i-- {
		if ts[i].Depth == 0 && ts[i].Text == "class" {
			return []string{ts.At(i + 1).Text, name}
		}
	}
	return nil
}
