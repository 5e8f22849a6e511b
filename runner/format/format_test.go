package format_test

import (
	"strings"
	"testing"

	. "example.com/cpjudge/runner/format/testdata/formattest"
)

// Each format's file is broken here, so the error shows which format took the folder.
func TestTheOrderOfTheFormats(t *testing.T) {
	ranked := [][]string{
		{"testdata/config.yaml=["},
		{"problem.yaml=type: odd"},
		{"problem.xml=<"},
		{"domjudge-problem.ini=timelimit=soon"},
		{"task.yaml=[", "gen/GEN"},
		{"problem.json=[", "subtasks.json"},
		{"info.toml=[[tests]]\n["},
		{"init.yml=["},
		{"config.yaml=time: ["},
	}
	var list []string
	for i := len(ranked) - 1; i >= 0; i-- {
		list = append(list, ranked[i]...)
		winner, _, _ := strings.Cut(ranked[i][0], "=")
		Refuses(t, winner+":", list...)
	}
}
