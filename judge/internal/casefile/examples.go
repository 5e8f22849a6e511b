package casefile

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/cpjudge/judge/internal/lists"
	"example.com/cpjudge/runner/files/text"
	"example.com/cpjudge/runner/input/signature"
	"example.com/cpjudge/runner/problem"
)

// AppendExamples adds cases, which have Args, to a file of LeetCode's examples. One that is leetgo's gets them in leetgo's form.
func AppendExamples(path string, function *problem.Signature, cases ...Case) error {
	l, err := lock(filepath.Dir(path))
	if err != nil {
		return err
	}
	defer l.Close()
	old, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	// The whole file is written as UTF-8 with LF, so that its parts cannot differ.
	parts := []string{strings.TrimRight(string(text.Clean(old)), "\n")}
	for _, c := range cases {
		if strings.EqualFold(filepath.Base(path), "testcases.txt") {
			parts = append(parts, leetgoExample(c))
		} else {
			parts = append(parts, siteExample(function, c))
		}
	}
	return replace(path, problem.Text(strings.TrimLeft(strings.Join(parts, "\n\n"), "\n")+"\n"))
}

func leetgoExample(c Case) string {
	lines := slices.Concat([]string{"input:"}, lists.Map(c.Args, exampleValue), []string{"output:"})
	if c.Answer != nil {
		lines = append(lines, exampleValue(c.Returns))
	}
	return strings.Join(lines, "\n")
}

func siteExample(function *problem.Signature, c Case) string {
	var args, results []string
	for i, arg := range c.Args {
		if args = append(args, exampleValue(arg)); function.Methods == nil {
			args[i] = function.Params[i].Name + " = " + args[i]
		}
	}
	if items, _ := c.Returns.([]any); c.Answer != nil && function.Counts {
		results = []string{fmt.Sprintf("%d, %s = %s", len(items), function.Changes, exampleValue(items))}
	} else if c.Answer != nil {
		results = lists.Map(append([]any{c.Returns}, c.OrReturns...), exampleValue)
	}
	return strings.TrimSpace("Input: " + strings.Join(args, ", ") + "\nOutput: " + strings.Join(results, " or "))
}

func exampleValue(value any) string { return signature.JSON(withPoints(value)) }

// withPoints gives each float a decimal point, which may be all that tells its type.
func withPoints(value any) any {
	switch value := value.(type) {
	case float64:
		if text := signature.JSON(value); !strings.ContainsAny(text, ".e") {
			return json.Number(text + ".0")
		}
	case []any:
		return append([]any{}, lists.Map(value, withPoints)...)
	}
	return value
}
