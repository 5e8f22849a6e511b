package protocol

import (
	"fmt"
	"strings"
)

// The words that stand, among a tool's arguments, for the case's input and for the solution.
const ToolInput, ToolCommand = "INPUT", "COMMAND"

// tool is a site's testing tool that talks on stdin and stdout, as Code Jam's do. It gets only the case's arguments.
var tool = Protocol{Interactor: Call{Input: ToolInput, Answer: "ANSWER"}, Rule: ruleTool, IsTool: true}

func ruleTool(ended Ending) (Ruling, error) {
	if ended.Crashed && misread(ended.Stderr) {
		ended.Crashed, ended.Exit = false, 1
	}
	return ruleByStatus(ended)
}

// misread reports whether a traceback is that of a tool which could not read, or reply to, the solution on its stdin.
func misread(trace string) bool {
	has := func(text string) bool { return strings.Contains(trace, text) }
	return has("\nEOFError") || has("\nBrokenPipeError") || has("\nValueError") && (has("input()") || has("sys.stdin"))
}

// asserts reports whether a traceback is that of a failed assertion, other than one about the tool's own arguments.
func asserts(trace string) bool {
	innermost := trace[max(0, strings.LastIndex(trace, `File "`)):]
	return strings.Contains(innermost, "AssertionError") && !strings.Contains(innermost, "argv")
}

// ruleByStatus takes status 0 for a pass, and the tool's last words for the message. Many tools reject by an assertion.
func ruleByStatus(ended Ending) (Ruling, error) {
	const shown = 3
	said := strings.TrimSpace(ended.Stderr)
	switch {
	case strings.HasPrefix(strings.ToLower(said), "usage"):
		return Ruling{}, fmt.Errorf("does not take these arguments; it says:\n%.2000s", said)
	case ended.Crashed && !asserts(said):
		return Ruling{}, ErrNoRuling
	}
	lines := strings.FieldsFunc(said, func(r rune) bool { return r == '\n' })
	message := strings.Join(lines[max(0, len(lines)-shown):], "\n")
	return Ruling{Accepted: ended.Exit == 0 && !ended.Crashed, Message: message}, nil
}
