package task

import (
	"reflect"
	"testing"

	"example.com/cpjudge/runner/problem"
)

func TestEveryFieldIsClassified(t *testing.T) {
	for value, effects := range map[reflect.Type]map[string]effect{reflect.TypeFor[problem.Problem](): problemFields, reflect.TypeFor[problem.Case](): caseFields} {
		for field := range value.Fields() {
			if _, ok := effects[field.Name]; !ok {
				t.Errorf("say in key.go what %s.%s has a say in", value.Name(), field.Name)
			}
		}
		if len(effects) != value.NumField() {
			t.Errorf("key.go lists %d fields of %s, which has %d", len(effects), value.Name(), value.NumField())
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
		key := caseKey(c)
		if other, ok := seen[key]; ok {
			t.Errorf("cases %d and %d have one key", other, i)
		}
		seen[key] = i
		if c.Name, c.Group = "renamed", "moved"; caseKey(c) != key {
			t.Errorf("the key of case %d changes with its name", i)
		}
	}
}
