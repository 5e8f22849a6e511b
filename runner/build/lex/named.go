package lex

// Of returns the syntax of the language with an id. For one without a function harness, that is good
// for finding comments and plain strings only. An unknown language is taken to have C's comments.
func Of(language string) Syntax {
	commented := func(first, pattern string) Syntax {
		return Syntax{comment: prefix(first, pattern), literal: plainString}
	}
	switch language {
	case "c", "cpp":
		return C
	case "go":
		return Go
	case "javascript", "typescript":
		return JavaScript
	case "python", "python2", "pypy":
		return Python
	case "rust":
		return Rust
	case "ruby", "perl", "bash", "awk":
		return commented("#", `#[^\n]*`)
	case "php":
		return commented("/#", `(?://|#)[^\n]*|`+blockComment)
	case "lua":
		return commented("-", `--\[\[.*?(?:\]\]|$)|--[^\n]*`)
	case "pascal":
		return Syntax{comment: prefix("/{(", `//[^\n]*|\{[^}]*\}?|`+starComment), literal: prefix("'", `'[^'\n]*'?`), pragma: "{$"}
	case "haskell":
		return Syntax{comment: prefix("-{", `--[^\n]*|\{-.*?(?:-\}|$)`), literal: rustString}
	case "ocaml":
		return Syntax{comment: prefix("(", starComment), literal: rustString}
	}
	return Java
}

const starComment = `\(\*.*?(?:\*\)|$)`
