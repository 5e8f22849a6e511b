package harness

import (
	"strings"
	"testing"
)

// BenchmarkMillionNumbers times a whole process that reads a list and returns a number.
func BenchmarkMillionNumbers(b *testing.B) {
	sig := mustParse(b, "last(nums []int, a int) int")
	input := "1000000" + strings.Repeat(" 123456789", 1_000_000) + "\n7\n"
	for language := range languages {
		b.Run(language, func(b *testing.B) {
			p := mustBuild(b, language, identity(b, language, sig), sig)
			for b.Loop() {
				if stdout, stderr, err := p.run("", input); stdout != "7\n" {
					b.Fatal(stdout, stderr, err)
				}
			}
		})
	}
}
