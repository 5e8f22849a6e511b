package dmoj

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"example.com/cpjudge/runner/format/read"
	"example.com/cpjudge/runner/problem"
)

// wholeLines returns text as DMOJ hands it on: every line, the last one too, ends in LF.
func wholeLines(data problem.Data) problem.Data {
	return func() (io.ReadCloser, error) {
		r, err := data.Normalised()()
		return &lineCloser{ReadCloser: r}, err
	}
}

type lineCloser struct {
	io.ReadCloser
	open bool // the last line has no end yet
}

func (l *lineCloser) Read(p []byte) (int, error) {
	n, err := l.ReadCloser.Read(p)
	for rest := p[:n]; bytes.IndexByte(rest, '\r') >= 0; {
		rest = rest[bytes.IndexByte(rest, '\r'):]
		rest[0] = '\n'
	}
	switch {
	case n > 0:
		l.open = p[n-1] != '\n'
		if err == io.EOF {
			err = nil // the line may yet need its end
		}
	case err == io.EOF && l.open && len(p) > 0:
		p[0], l.open = '\n', false
		return 1, nil
	}
	return n, err
}

// usualPlace finds the batch and the case in a name such as sum.2.10.in.
const usualPlace = `.*?(?:(?:^|\W)(?P<batch>\d+)[^\d\s]+)?(?P<case>\d+)[^\d\s]*$`

// matcher returns a function that finds a file's batch and case. The file is no test if it has no case.
func matcher(pattern, word string) (func(name string) (batch, test string), error) {
	re, err := regexp.Compile("(?i)^(?:" + cmp.Or(pattern, usualPlace) + ")")
	if err != nil || re.SubexpIndex("case") < 0 {
		return nil, read.Unsupported(configFile, "the pattern %.80q, which needs a group named case and no lookaround",
			pattern)
	}
	part := func(match []string, name string) string {
		if re.SubexpIndex(name) < 0 {
			return ""
		} else if n, err := strconv.Atoi(match[re.SubexpIndex(name)]); err == nil {
			return strconv.Itoa(n)
		}
		return match[re.SubexpIndex(name)]
	}
	return func(name string) (batch, test string) {
		match, lower := re.FindStringSubmatch(name), strings.ToLower(name)
		if match == nil || pattern == "" && !strings.HasPrefix(lower, word) && !strings.Contains(lower, "."+word) {
			return "", ""
		}
		return part(match, "batch"), part(match, "case")
	}, nil
}

// matchTests lists the tests in the archive, as test_cases would if it were a list.
func (r *reader) matchTests() ([]*yaml.Node, error) {
	var given struct {
		In     string       `yaml:"input_format"`
		Out    string       `yaml:"output_format"`
		Points []read.Worth `yaml:"case_points"`
	}
	if err := r.config.Tests.Decode(&given); err != nil {
		return nil, err
	}
	if r.archive == nil {
		return nil, errors.New("test_cases must be a list, unless there is an archive to find the tests in")
	}
	files, err := read.NewTree(r.archive).Files(".")
	if err != nil {
		return nil, err
	}
	type pair = map[string]string
	groups, isBatch := map[string]map[string]pair{}, map[string]bool{}
	hasInputs := false
	for _, side := range []struct{ key, pattern string }{{"in", given.In}, {"out", given.Out}} {
		place, err := matcher(side.pattern, side.key)
		if err != nil {
			return nil, err
		}
		for _, file := range files {
			batch, test := place(file)
			if test == "" {
				continue
			}
			group := cmp.Or(batch, test)
			hasInputs = hasInputs || side.key == "in"
			if groups[group] == nil {
				groups[group] = map[string]pair{}
			}
			if groups[group][test] == nil {
				groups[group][test] = pair{}
			}
			groups[group][test][side.key] = file
			isBatch[group] = isBatch[group] || batch != ""
		}
	}
	if len(given.Points) > 0 && len(given.Points) < len(groups) {
		return nil, fmt.Errorf("case_points has %d numbers for the %d cases and batches in the archive",
			len(given.Points), len(groups))
	}
	var tests []*yaml.Node
	for i, group := range slices.SortedFunc(maps.Keys(groups), wordsFirst) {
		test := map[string]any{}
		if len(given.Points) > 0 {
			test["points"] = given.Points[i]
		}
		var pairs []pair
		for _, name := range slices.SortedFunc(maps.Keys(groups[group]), wordsFirst) {
			pairs = append(pairs, groups[group][name])
			if test := groups[group][name]; test["in"] == "" && hasInputs {
				r.MarkIncomplete("%s in the archive has no input; add it, or remove the output", test["out"])
			}
		}
		if isBatch[group] {
			test["batched"] = pairs
		} else {
			test["in"], test["out"] = pairs[0]["in"], pairs[0]["out"]
		}
		tests = append(tests, new(yaml.Node))
		if err := tests[i].Encode(test); err != nil {
			return nil, err
		}
	}
	return tests, nil
}

// wordsFirst orders names before numbers.
func wordsFirst(a, b string) int {
	x, errA := strconv.Atoi(a)
	y, errB := strconv.Atoi(b)
	switch {
	case errA == nil && errB == nil:
		return cmp.Compare(x, y)
	case errA == nil:
		return 1
	case errB == nil:
		return -1
	}
	return cmp.Compare(a, b)
}
