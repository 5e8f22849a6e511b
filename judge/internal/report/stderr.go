package report

import (
	"strings"

	"example.com/cpjudge/judge/internal/lists"
	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/files/text"
)

var location = text.Regexp(`\.\w+:\d+:\d+`)

// stderr shows that of a failure, whole or cut to fit. A line with a location is what matters, and is never cut short.
func (p *Printer) stderr(said string, isWhole bool) {
	if strings.TrimSpace(said) == "" {
		return
	}
	lines := lastWords(said)
	if isWhole {
		lines = splitLines(strings.Trim(said, "\n"))
	}
	p.styledBlock("stderr", lists.Map(lines, func(line string) Styled {
		if isWhole {
			return fit(line, 8*len(line))
		} else if location().MatchString(line) {
			return fit(line, 500)
		}
		return fit(line, p.room())
	}))
}

// lastWords cuts a failed program's stderr to fit. Of AddressSanitizer's report, which
// ends in pages of shadow bytes, it keeps the error and the program's own frames.
func lastWords(stderr string) []string {
	before, report, found := strings.Cut(stderr, "ERROR: AddressSanitizer: ")
	if !found {
		return ends(stderr, 6, 8)
	}
	lines := splitLines(report)
	kind, _, _ := strings.Cut(lines[0], " on ")
	kept := []string{"AddressSanitizer: " + kind}
	if kind == "ABRT" {
		kept = abortReason(before)
	}
	for _, line := range lines[1:] {
		if strings.HasPrefix(line, "SUMMARY") || len(kept) == 12 {
			break
		} else if _, frame, ok := strings.Cut(line, " in "); ok && strings.HasPrefix(strings.TrimSpace(line), "#") {
			if !isLibraryFrame(frame) {
				kept = append(kept, "  in "+frame)
			}
		} else if _, place, ok := strings.Cut(line, " is located "); ok {
			kept = append(kept, "the address is "+place)
		}
	}
	return kept
}

// isLibraryFrame knows one by its path, by a reserved name, or by an address in place of a line.
func isLibraryFrame(frame string) bool {
	isElsewhere := strings.Contains(frame, " ../") && !location().MatchString(frame) // the user's own have a column
	return isElsewhere || strings.Contains(frame, " /usr/") || strings.HasPrefix(frame, "__") || strings.HasSuffix(frame, ")")
}

// abortReason returns what a failed assertion or a checked container said, before the sanitizer traced the abort.
func abortReason(stderr string) []string {
	stderr, _, _ = strings.Cut(stderr, "AddressSanitizer:DEADLYSIGNAL")
	if _, reason, found := strings.Cut(stderr, "\nError: "); found {
		reason, _, _ = strings.Cut(reason, "\n\n")
		return []string{strings.Join(strings.Fields(reason), " ")}
	}
	return ends(stderr, 0, 3)
}

// likelyBugs shows the warnings of the compiler, beside a failure.
func (p *Printer) likelyBugs(program *runner.Program) {
	const most = 5
	all := program.Warnings()
	for _, warning := range all[:min(most, len(all))] {
		p.Linef("  %s", fit(warning, 500))
	}
	if len(all) > most {
		p.Linef("  %s", p.dim("… and "+Count(len(all)-most, "more warning")))
	}
}
