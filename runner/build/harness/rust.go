package harness

import (
	"errors"
	"slices"
	"strings"

	"example.com/cpjudge/runner/build/lex"
	"example.com/cpjudge/runner/files/text"
	"example.com/cpjudge/runner/input/signature"
)

var rustLanguage = language{
	reserved: "abstract as async await become box crate do dyn enum extern false final fn impl in let loop macro match mod " +
		"move mut override priv pub ref self static super trait true try typeof unsafe unsized use virtual where while yield",
	spell: snakeCase,
	typeName: spelling("Vec<%s>",
		"(),i32,i64,u32,f64,bool,String,char,Option<Box<ListNode>>,Option<Rc<RefCell<TreeNode>>>,Option<Box<Node>>,NestedInteger"),
	lex:          lex.Rust.Lex,
	declarations: declaredInRust,
	isFunction: func(source []byte, name string) bool {
		ts := lex.Rust.Lex(source)
		if rustCallee(ts, name) == "" { // a macro may hold main
			return !ts.Has(lex.AnyDepth, "fn", "main")
		}
		return !ts.Has(0, "fn", "main")
	},
	wrap:          wrapRust,
	nameAnonymous: nameInRust,
}

var (
	wordStart = text.Regexp(`([a-z\d])([A-Z])`)
	// The last capital of an acronym starts the next word.
	acronymEnd = text.Regexp(`([A-Z])([A-Z][a-z])`)
)

func snakeCase(name string) string {
	return strings.ToLower(wordStart().ReplaceAllString(acronymEnd().ReplaceAllString(name, "${1}_$2"), "${1}_$2"))
}

// rustCallee finds the function in impl Solution, or else a free one. People
// differ on where the underscores go around digits and acronyms, so those are
// ignored when no name matches exactly.
func rustCallee(ts lex.Tokens, name string) string {
	best, bestRank, inSolution := "", 0, false
	for i, t := range ts {
		if t.Depth == 0 && t.Text == "{" {
			inSolution = ts.Match(i-1, "Solution")
		}
		found := ts.At(i + 1).Text
		if t.Text != "fn" || Squash(found) != Squash(name) || t.Depth > 1 || t.Depth == 1 && !inSolution {
			continue
		}
		rank := 1 + t.Depth
		if found == name {
			rank += 2
		}
		if rank > bestRank {
			best, bestRank = strings.Repeat("Solution::", t.Depth)+found, rank
		}
	}
	return best
}

// wrapRust appends to the source rather than including it, which would forbid
// its #![...] attributes.
func wrapRust(s *submission) (Wrapped, error) {
	if s.Loops {
		return Wrapped{}, errors.New("a ListNode in Rust cannot have a cycle; use another language")
	} else if s.Uses(signature.NaryTree) {
		return Wrapped{}, errors.New("LeetCode has no N-ary tree in Rust; use another language")
	}
	ts := lex.Rust.Lex(s.source)
	defines := func(name string) bool { return ts.Has(0, "struct", name) || ts.Has(0, "enum", name) }
	var err error
	if s.Methods != nil {
		err = s.findNamed(defines)
	} else {
		err = s.find(func(name string) string { return rustCallee(ts, name) })
	}
	if err != nil {
		return Wrapped{}, err
	}
	s.supplyNodes(ts, defines)
	if i := ts.Index(0, "fn", "main"); i >= 0 {
		copy(s.source[ts[i+1].Offset:], "_mai")
	}
	tail := slices.Concat(render("rust.tail", !defines("Solution")), render("rust.nodes", s))
	return Wrapped{
		Files:   map[string][]byte{s.File: slices.Concat(s.source, tail), "judge_call.rs": render("call.rs.tmpl", s)},
		Sources: []string{s.File},
		Entry:   s.File,
	}, nil
}
