package text

import (
	"regexp"
	"sync"
)

// Regexp compiles a pattern on its first use. Every sandbox is this executable
// started again, and would pay for a pattern that is compiled at start-up.
func Regexp(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}
