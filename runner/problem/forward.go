package problem

import "example.com/cpjudge/runner/files/text"

// Nearest returns the candidate that word is most plausibly a misspelling of,
// or "" if there is none.
func Nearest(word string, candidates []string) string { return text.Nearest(word, candidates) }
