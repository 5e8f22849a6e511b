// Package lazy puts off work that most runs never need. Every sandbox is this
// executable started again, and would pay for it too.
package lazy

import (
	"regexp"
	"sync"
)

// Regexp compiles a pattern on its first use.
func Regexp(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}
