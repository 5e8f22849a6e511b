package input

import (
	"slices"
	"strings"

	"example.com/cpjudge/runner/input/model"
)

// testCounts are what statements call the number of tests in an input.
var testCounts = []string{"t", "tc", "tests", "cases", "testcases"}

// Tests takes apart an input that is a count on a line of its own and then that many parts. Otherwise it returns nil.
// isNamed means that the count has a name which calls them tests.
func Tests(layout, text string) (tests []string, isNamed bool) {
	d, err := Compile(Spec{Layout: layout, IsLoose: true})
	if err != nil {
		return nil, false
	}
	root, err := d.Read(text)
	if err != nil || len(root.Items) != 2 || len(root.Items[0].Items) != 1 {
		return nil, false
	}
	count, list := root.Items[0].Items[0], root.Items[1]
	if count.Form != model.Count || list.Tie != count.Tie || list.Short != 0 || list.Joint != '\n' {
		return nil, false
	}
	for _, item := range list.Items {
		test, _ := item.Write() // it is as it was read
		tests = append(tests, strings.TrimSuffix(test, "\n")+"\n")
	}
	return tests, slices.Contains(testCounts, strings.ToLower(count.Variable.Name))
}
