// Package multitest finds which of the many tests in one input a program fails on.
//
// A description says where each test starts in the input, but nothing says so of the output. So the program is
// run on the first few tests: what it prints then is the part of its output that belongs to them.
package multitest

import (
	"context"
	"fmt"
	"math/bits"
	"slices"
	"sort"
	"strings"
	"time"

	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/files/text"
	"example.com/cpjudge/runner/input"
	"example.com/cpjudge/runner/problem"
)

const (
	maxBytes = 4 << 20         // of an input, an answer or an output
	maxTime  = 3 * time.Second // that all the runs may be expected to take
)

// File is a failed case whose input has several tests.
type File struct {
	tests      []string
	areBlocks  bool // some have several lines
	isSure     bool // a description says that they are tests; otherwise the runs must bear that out
	failed     runner.Result
	answer     string
	blank      problem.Case // for each run; it has an answer, so that no reference makes one
	task       *runner.Task
	program    *runner.Program
	firstParts map[int]run
}

// Test is the one in which a failure first shows.
type Test struct {
	Number, Of int
	Input      string // of it alone
	// MayBeRow means that it is one line, which only the samples and the runs suggest to be a test.
	MayBeRow bool
	// Answer and Output are its parts of those, for a wrong answer. The answer may stop short, at the line that differs.
	Answer, Output string
	At             problem.Offsets // of the difference in those two
	IsAnswerCut    bool
	// NeedsEarlier means that alone it gives another output, or no crash.
	NeedsEarlier bool
}

// Split returns nil unless a failure is on several tests, and one of them could be found quickly.
func Split(task *runner.Task, program *runner.Program, c problem.Case, failed runner.Result) *File {
	p := task.Problem
	_, isBatch := p.Kind.(problem.Batch)
	hasPlace := failed.Verdict == problem.RE || failed.Verdict == problem.WA && failed.DiffersAt != nil
	if !isBatch && p.Kind != nil || p.Function != nil || !hasPlace {
		return nil
	}
	content, isWhole := whole(c.Input)
	if !isWhole || !startsWithCount().MatchString(content) {
		return nil
	}
	described, err := runner.Overrides{Infers: runner.FromSamples, AlwaysInfers: true}.Apply(p)
	if err != nil {
		return nil
	}
	f := &File{failed: failed, task: task, program: program, firstParts: map[int]run{0: {ok: true}}}
	f.blank = problem.Case{Name: c.Name, Answer: problem.Text(""), Args: c.Args, Files: c.Files, Limits: c.Limits}
	tests, isNamed := input.Tests(described.InputFormat, content)
	f.tests, f.areBlocks = tests, slices.ContainsFunc(tests, func(test string) bool { return countLines(test) > 1 })
	f.isSure = isNamed && (described.Inferred == nil || described.Inferred.HasStatement)
	f.answer, isWhole = whole(c.Answer)
	runs := time.Duration(bits.Len(uint(len(f.tests))) + 3)
	if len(f.tests) < 2 || failed.Usage.Wall*runs > maxTime || failed.Verdict == problem.RE && !f.isSure || !isWhole {
		return nil
	}
	return f
}

var startsWithCount = text.Regexp(`\A *\d+ *\n`)

func whole(data problem.Data) (content string, ok bool) {
	if data == nil {
		return "", true
	}
	head, err := data.Head(maxBytes)
	return string(head), err == nil && len(head) < maxBytes
}

// run is what the program made of some of the tests.
type run struct {
	output string
	ok     bool // it ended well
}

func inputOf(tests []string) string { return fmt.Sprintln(len(tests)) + strings.Join(tests, "") }

func (f *File) run(ctx context.Context, tests []string) (r run) {
	c := f.blank
	c.Input = problem.Text(inputOf(tests))
	options := runner.JudgeOptions{
		Cases: []problem.Case{c},
		KeepOutput: func(_ string, output problem.Data) error {
			r.output, r.ok = whole(output)
			return nil
		},
	}
	report, err := f.task.Judge(ctx, f.program, options)
	r.ok = r.ok && err == nil && len(report.Results) == 1 && report.Results[0].Usage.OK()
	return r
}

// first runs the first n tests.
func (f *File) first(ctx context.Context, n int) run {
	if _, isKnown := f.firstParts[n]; !isKnown {
		f.firstParts[n] = f.run(ctx, f.tests[:n])
	}
	return f.firstParts[n]
}

// part returns what the n-th test adds to the output, or "" if it changes what those before it gave.
func (f *File) part(ctx context.Context, n int) string {
	before, with := f.first(ctx, n-1), f.first(ctx, n)
	if part, follows := strings.CutPrefix(with.output, before.output); follows && before.ok && with.ok {
		return part
	}
	return ""
}

var caseNumber = text.Regexp(`^(?i:(?:test )?case|scenario) *#?\d+`)

// standsAlone reports whether the n-th test gives the same output without those before it.
func (f *File) standsAlone(ctx context.Context, n int) bool {
	alone, part := f.run(ctx, f.tests[n-1:n]).output, f.part(ctx, n)
	unnumbered := func(output string) string { return output[len(caseNumber().FindString(output)):] }
	return part != "" && unnumbered(alone) == unnumbered(part)
}

// Find returns the test, or nil if the runs do not bear the description out. The caller must hold no slot.
func (f *File) Find(ctx context.Context) *Test {
	ctx, cancel := context.WithTimeout(ctx, 2*maxTime) // a part of an input may take longer than the whole
	defer cancel()
	find := f.findCrash
	if f.failed.Verdict == problem.WA {
		find = f.findWrong
	}
	if found := find(ctx); ctx.Err() == nil {
		return found
	}
	return nil
}

func (f *File) findCrash(ctx context.Context) *Test {
	n := 1 + sort.Search(len(f.tests), func(i int) bool { return !f.first(ctx, i+1).ok })
	if n > len(f.tests) {
		return nil
	}
	found := f.test(n)
	found.NeedsEarlier = n > 1 && f.run(ctx, f.tests[n-1:n]).ok
	return found
}

func (f *File) test(n int) *Test {
	return &Test{Number: n, Of: len(f.tests), Input: inputOf(f.tests[n-1 : n]), MayBeRow: !f.isSure && !f.areBlocks}
}

func (f *File) findWrong(ctx context.Context) *Test {
	all := f.first(ctx, len(f.tests)).output
	inOutput, inAnswer := int(f.failed.DiffersAt.Output), int(f.failed.DiffersAt.Answer)
	if inOutput > len(all) || inAnswer > len(f.answer) || !strings.HasPrefix(all, f.failed.Output) {
		return nil // it does not print the same twice
	}
	if !startsLine(f.answer, inAnswer) && startsLine(all, inOutput) { // the line before was cut short
		inOutput = len(strings.TrimRight(all[:inOutput], " \r\n"))
	}
	n := 1 + sort.Search(len(f.tests), func(i int) bool { return len(f.first(ctx, i+1).output) > inOutput })
	if n > len(f.tests) || !strings.HasPrefix(all, f.first(ctx, n).output) || f.part(ctx, n) == "" {
		return nil
	}
	found := f.test(n)
	found.NeedsEarlier = n > 1 && !f.standsAlone(ctx, n)
	if witness := max(2, n-1); !f.isSure && (n == 1 || found.NeedsEarlier) && !f.standsAlone(ctx, witness) {
		return nil
	}
	before := f.first(ctx, n-1).output
	found.Output, found.At.Output = f.part(ctx, n), int64(inOutput-len(before))
	found.takeAnswer(f.answer, inAnswer, len(strings.Fields(before)), countLines(f.answer) == countLines(all))
	return found
}

// takeAnswer finds the test's part of an answer, which follows some words and differs at an offset.
// Where it ends is known only for the last test, or if the whole has as many lines as the output.
func (t *Test) takeAnswer(answer string, offset, words int, isAligned bool) {
	rest := strings.TrimLeft(answer, spaces)
	for range words {
		rest = strings.TrimLeft(strings.TrimLeftFunc(rest, isWordLetter), spaces)
	}
	at := max(0, offset-(len(answer)-len(rest)))
	end, lines, wanted := 0, 0, countLines(t.Output)
	for line := range strings.Lines(rest) {
		if end > at && t.Number < t.Of && (!isAligned || lines >= wanted) {
			t.IsAnswerCut = !isAligned
			break
		}
		end, lines = end+len(line), lines+1
	}
	t.Answer, t.At.Answer = rest[:end], int64(at)
}

func isWordLetter(r rune) bool { return !strings.ContainsRune(spaces, r) }

const spaces = " \t\r\n"

func countLines(s string) int { return strings.Count(strings.TrimRight(s, spaces), "\n") + 1 }

func startsLine(s string, offset int) bool {
	before := strings.TrimRight(s[:offset], " \t\r")
	return before == "" || strings.HasSuffix(before, "\n")
}
