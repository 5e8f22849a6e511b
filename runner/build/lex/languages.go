package lex

import (
	"bytes"
	"strings"
	"sync"
)

// Named returns the syntax that a language's table names. Those that have no variable here are good for
// finding comments and plain strings only. Any other name gives Java's, as most languages have C's comments.
func Named(name string) Syntax {
	if syntax, ok := named()[name]; ok {
		return syntax
	}
	return Java
}

var named = sync.OnceValue(func() map[string]Syntax {
	const starComment = `\(\*.*?(?:\*\)|$)`
	return map[string]Syntax{
		"c": C, "go": Go, "java": Java, "javascript": JavaScript, "python": Python, "rust": Rust,
		"shell":   {comment: Python.comment, literal: plainString},
		"php":     {comment: prefix("/#", `(?://|#)[^\n]*|`+blockComment), literal: plainString},
		"lua":     {comment: prefix("-", `--\[\[.*?(?:\]\]|$)|--[^\n]*`), literal: plainString},
		"haskell": {comment: prefix("-{", `--[^\n]*|\{-.*?(?:-\}|$)`), literal: rustString},
		"ocaml":   {comment: prefix("(", starComment), literal: rustString},
		"pascal": {
			comment: prefix("/{(", `//[^\n]*|\{[^}]*\}?|`+starComment),
			literal: prefix("'", `'[^'\n]*'?`),
			pragma:  "{$",
		},
	}
})

var (
	rawOpener = prefix("RuUL", `(?:u8?|[UL])?R"[^\s()\\]{0,16}\(`)
	// C is the syntax of C and C++.
	C = Syntax{
		comment:    prefix("/", `//(?:\\\r?\n|[^\n])*|`+blockComment),
		directives: true,
		literal: rawOr(plainString, rawOpener, func(opening string) string {
			return ")" + opening[strings.IndexByte(opening, '"')+1:len(opening)-1] + `"`
		}),
	}
)

// rawOr matches a raw string, whose opening decides what closes it, or else a plain one.
func rawOr(plain, opener func([]byte) int, closerOf func(opening string) string) func([]byte) int {
	return func(rest []byte) int {
		n := opener(rest)
		if n == 0 {
			return plain(rest)
		}
		_, after, _ := bytes.Cut(rest[n:], []byte(closerOf(string(rest[:n]))))
		return len(rest) - len(after)
	}
}

// Go is the syntax of Go.
var Go = Syntax{
	comment: prefix("/", `//[^\n]*|`+blockComment),
	literal: prefix("\"'`", doubleQuoted+"|"+singleQuoted+"|`[^`]*`?"),
}

// Java is the syntax of Java.
var Java = Syntax{
	comment: Go.comment,
	literal: prefix(`"'`, `"""(?:[^\\]|\\.)*?(?:"""|\\?$)|`+doubleQuoted+"|"+singleQuoted),
}

// JavaScript is the syntax of JavaScript.
var JavaScript = Syntax{
	comment:  prefix("/#", `(?://|#!)[^\n]*|`+blockComment),
	literal:  plainString,
	scripted: true,
}

var longString = prefix(`"'`, `"""(?:[^\\]|\\.)*?(?:"""|\\?$)|'''(?:[^\\]|\\.)*?(?:'''|\\?$)`)

// Python is the syntax of Python.
var Python = Syntax{
	comment: prefix("#", `#[^\n]*`),
	literal: func(rest []byte) int {
		if len(rest) > 2 && rest[1] == rest[0] && rest[2] == rest[0] {
			return longString(rest)
		}
		return plainString(rest)
	},
}

var (
	// A ' that is not closed after one character starts a lifetime or a label.
	rustString    = prefix(`"'`, `"(?:[^"\\]|\\.)*"?|'(?:[^'\\]|\\.[^'\n]{0,9})'`)
	rustRawOpener = prefix("rbc", `[bc]?r#*"`)
	lineComment   = prefix("/", `//[^\n]*`)
	// Rust is the syntax of Rust.
	Rust = Syntax{
		comment: func(rest []byte) int { return max(lineComment(rest), nestedComment(rest)) },
		literal: rawOr(rustString, rustRawOpener, func(opening string) string {
			return `"` + strings.Repeat("#", strings.Count(opening, "#"))
		}),
	}
)

func nestedComment(rest []byte) int {
	n, depth := 0, 0
	for n < len(rest) {
		switch {
		case bytes.HasPrefix(rest[n:], []byte("/*")):
			n, depth = n+2, depth+1
		case depth == 0:
			return n
		case bytes.HasPrefix(rest[n:], []byte("*/")):
			n, depth = n+2, depth-1
		default:
			n++
		}
	}
	return n
}
