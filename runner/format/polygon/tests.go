package polygon

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/kballard/go-shellquote"

	"example.com/cpjudge/runner/files/filename"
	"example.com/cpjudge/runner/files/text"
	"example.com/cpjudge/runner/format/read"
	"example.com/cpjudge/runner/problem"
)

// readTestsets reads the tests that a contest judges: those of the testset tests, and any pretests that it lacks.
func (r *reader) readTestsets() error {
	sets := r.x.Judging.Testsets
	main := slices.IndexFunc(sets, func(s xmlTestset) bool { return s.Name == "tests" || len(sets) == 1 })
	if len(sets) == 0 {
		return xmlError("<judging> has no <testset>; download the package again")
	} else if main < 0 {
		return read.Unsupported(xmlFile, "several testsets, of which none is named tests")
	}
	set, err := r.readTestset(sets[main], "")
	if err != nil {
		return err
	}
	if len(r.P.Cases) == 0 {
		r.MarkIncomplete("%s: the testset %.40q has no tests", xmlFile, set.Name)
	}
	if err := r.readScoring(set); err != nil {
		return err
	}
	for _, other := range slices.Delete(slices.Clone(sets), main, main+1) {
		switch {
		case other.Name == "pretests":
			err = r.readPretests(other)
		case slices.ContainsFunc(other.Tests, func(test xmlTest) bool { return read.Number(test.Points) > 0 }):
			err = read.Unsupported(xmlFile, "points in the testset %.40q", other.Name)
		default:
			r.Warn("%s: the testset %.40q is left out, as contests judge only tests and pretests",
				xmlFile, other.Name)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// readPretests adds those that are not among the tests already.
func (r *reader) readPretests(set xmlTestset) error {
	tests := len(r.P.Cases)
	if _, err := r.readTestset(set, set.Name+"/"); err != nil {
		return err
	}
	known := map[string]bool{}
	for _, c := range r.P.Cases[:tests] {
		known[originOf(r.tests[c.Name], c.Input)] = true
	}
	added := slices.DeleteFunc(r.P.Cases[tests:], func(c problem.Case) bool {
		origin := originOf(r.tests[c.Name], c.Input)
		return origin != "" && known[origin]
	})
	r.P.Cases = r.P.Cases[:tests+len(added)]
	if len(added) > 0 && r.P.Scoring == problem.Points {
		return read.Unsupported(xmlFile, "pretests that are not among the tests of a scored problem")
	}
	return nil
}

// originOf returns what tells a test from others: its command, or else its input. It is empty if that is unknown.
func originOf(test xmlTest, input problem.Data) string {
	if test.Cmd != "" && test.FromFile == "" {
		return test.Cmd
	} else if input == nil {
		return ""
	}
	content, err := input.Normalised().Head(read.MaxConfig)
	if err != nil || len(content) == read.MaxConfig {
		return ""
	}
	return fmt.Sprint(sha256.Sum256(content))
}

// readTestset adds the set's cases, with a prefix to their names. It returns the set with every test listed.
func (r *reader) readTestset(set xmlTestset, prefix string) (xmlTestset, error) {
	seconds, bytes := read.Number(set.TimeLimit)/1000, read.Number(set.MemoryLimit)
	if !read.IsLimit(seconds) || !read.IsLimit(bytes/(1<<20)) {
		return set, xmlError("the testset needs a <time-limit> in milliseconds and a <memory-limit> in bytes")
	}
	if prefix == "" { // Polygon gives every testset the same
		r.P.Limits.Time, r.P.Limits.Memory = read.Positive(seconds).Seconds(), int64(bytes)
	}
	count, err := strconv.Atoi(cmp.Or(strings.TrimSpace(set.Count), strconv.Itoa(len(set.Tests))))
	switch {
	case err != nil || count < 0 || max(count, len(set.Tests)) > read.MaxTests:
		return set, xmlError("<test-count> must be a number from 0 to the limit of %d", read.MaxTests)
	case len(set.Tests) == 0:
		set.Tests = make([]xmlTest, count)
	case len(set.Tests) != count:
		return set, xmlError("<test-count> is %d, but %d tests are listed; make them agree", count, len(set.Tests))
	}
	return set, r.addTests(set, prefix)
}

func (r *reader) addTests(set xmlTestset, prefix string) error {
	uses := map[string]int{}
	for _, test := range set.Tests {
		uses[test.Cmd]++
	}
	generators := map[string]xmlProgram{}
	for _, program := range r.x.Executables {
		generators[filename.Stem(strings.ReplaceAll(program.Source.Path, `\`, "/"))] = program
	}
	// A checker built with an older testlib would take these arguments for the name of its report.
	checkerReadsGroup := r.mentions(r.P.Checker.Program, asksForGroup())
	for i, test := range set.Tests {
		c, input, err := r.readTest(set, i+1)
		if err != nil {
			return err
		}
		args := []string{"--testset", set.Name}
		if test.Group != "" {
			args = append(args, "--group", test.Group)
		}
		c.ValidatorArgs = slices.Repeat([][]string{args}, len(r.P.Validators))
		if checkerReadsGroup {
			c.CheckerOnlyArgs = args
		}
		if c.Input == nil {
			if c.Generator, c.Generate, err = r.generator(test.Cmd, generators); err != nil {
				return xmlError("%s is missing, and %v; download the full package", input, err)
			}
			// Polygon refuses to repeat a command, unless it writes several tests.
			if test.FromFile != "" || uses[test.Cmd] > 1 {
				c.GeneratedFiles = generatedNames(test.FromFile, i+1)
			}
		}
		c.Name = prefix + c.Name
		r.P.Cases, r.tests[c.Name] = append(r.P.Cases, c), test
	}
	return nil
}

// readTest returns the test numbered n, and the path of its input.
func (r *reader) readTest(set xmlTestset, n int) (c problem.Case, input string, err error) {
	test := set.Tests[n-1]
	c = problem.Case{Name: strconv.Itoa(n), Sample: isTrue(test.Sample)}
	input, err = numbered(cmp.Or(set.InputPattern, set.Name+"/%02d"), n)
	if err != nil {
		return c, "", err
	}
	if name := input[strings.LastIndex(input, "/")+1:]; read.Number(name) == float64(n) {
		c.Name = name
	}
	answer, err := numbered(cmp.Or(set.AnswerPattern, set.Name+"/%02d.a"), n)
	if err == nil && r.Has(input) {
		c.Input, err = r.Data(input)
	}
	if err == nil && r.Has(answer) {
		c.Answer, err = r.Data(answer)
	}
	return c, input, err
}

var pathPattern = text.Regexp(`^[^%]{0,255}%(0?\d)?d[^%]{0,255}$`)

func numbered(pattern string, n int) (string, error) {
	pattern = strings.TrimSpace(pattern)
	if !pathPattern().MatchString(pattern) {
		return "", xmlError("%.80q is no path pattern; write one such as tests/%%02d", pattern)
	}
	return cleanPath(fmt.Sprintf(pattern, n))
}

func (r *reader) generator(cmd string, generators map[string]xmlProgram) (*problem.Source, []string, error) {
	args := strings.Fields(cmd)
	if strings.Contains(cmd, `"`) {
		var err error
		if args, err = shellquote.Split(cmd); err != nil {
			return nil, nil, fmt.Errorf("its command %.80q has an open quote", cmd)
		}
	}
	if len(args) == 0 {
		return nil, nil, errors.New("it has no command to generate it")
	}
	program, ok := generators[args[0]]
	if !ok {
		program, ok = generators[filename.Stem(args[0])]
	}
	if !ok {
		return nil, nil, fmt.Errorf("its generator %.40q is not among the executables", args[0])
	}
	source, err := r.source(program)
	return source, args[1:], err
}

func generatedNames(given string, n int) []string {
	var names []string
	if name, err := cleanPath(given); err == nil {
		names = append(names, name)
	}
	for width := range 4 {
		if name := fmt.Sprintf("%0*d", width+1, n); !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

var asksForGroup = text.Regexp(`checker\s*\.\s*(group|testset)\s*\(|--(group|testset)\b`)

// mentions reports whether a program's source, which may be nil, has the pattern.
func (r *reader) mentions(program *problem.Source, pattern *regexp.Regexp) bool {
	if program == nil {
		return false
	}
	source, _ := problem.File(r.FS, program.Path).Head(read.MaxConfig) // its build reports the fault
	return pattern.Match(source)
}
