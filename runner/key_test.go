package runner

import (
	"reflect"
	"slices"
	"testing"

	"example.com/cpjudge/runner/problem"
)

func TestEveryFieldIsClassified(t *testing.T) {
	for owner, listed := range map[reflect.Type][]field{
		reflect.TypeFor[flatProblem](): problemFields(), reflect.TypeFor[problem.Case](): caseFields(),
	} {
		all := slices.DeleteFunc(reflect.VisibleFields(owner), func(f reflect.StructField) bool { return f.Anonymous })
		for _, wanted := range all {
			if !slices.ContainsFunc(listed, func(f field) bool { return f.Name == wanted.Name }) {
				t.Errorf("say in key.go what %s.%s has a say in", owner.Name(), wanted.Name)
			}
		}
		if len(listed) != len(all) {
			t.Errorf("key.go lists %d fields of %s, which has %d", len(listed), owner.Name(), len(all))
		}
	}
}

func TestCaseKeyGoesByContent(t *testing.T) {
	seen := map[string]int{}
	for i, c := range []problem.Case{
		{},
		{Input: problem.Text("")},
		{Input: problem.Text("1")},
		{Answer: problem.Text("1")},
		{Args: []string{"a", "b"}},
		{Args: []string{"a,b"}},
		{CheckerArgs: []string{}},
		{Files: map[string]problem.Data{"a": problem.Text("1")}},
		{Files: map[string]problem.Data{"a": problem.Text("2")}},
		{Files: map[string]problem.Data{"b": problem.Text("1")}},
	} {
		key := testKey(problem.Test{Case: c})
		if other, ok := seen[key]; ok {
			t.Errorf("cases %d and %d have one key", other, i)
		}
		seen[key] = i
		if c.Name, c.Group = "renamed", "moved"; testKey(problem.Test{Case: c}) != key {
			t.Errorf("the key of case %d changes with its name", i)
		}
	}
}
