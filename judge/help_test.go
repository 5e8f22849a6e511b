package main

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/spf13/pflag"
)

func TestHelpFitsTwoScreens(t *testing.T) {
	t.Parallel()
	names := []string{""}
	for _, cmd := range rootCommand(&app{}).Commands() {
		names = append(names, cmd.Name())
	}
	for _, name := range names {
		help, err := judgeIn(t.TempDir(), strings.Fields(name+" --help")...).Output()
		if err != nil {
			t.Fatal(err)
		}
		lines := strings.Split(strings.TrimSpace(string(help)), "\n")
		if len(lines) > 48 {
			t.Errorf("judge %s --help has %d lines", name, len(lines))
		}
		for _, line := range lines {
			if utf8.RuneCountInString(line) > 80 {
				t.Errorf("judge %s --help has a line that is too long: %s", name, line)
			}
		}
	}
}

func TestHelpHasExamplesAndThenEveryFlag(t *testing.T) {
	for _, cmd := range rootCommand(&app{}).Commands() {
		if !cmd.Runnable() {
			continue
		}
		_, flags, found := strings.Cut(helpOf(cmd), cmd.Example)
		if !found || !strings.Contains(cmd.Example, "judge "+cmd.Name()) {
			t.Errorf("%s lacks an example", cmd.Name())
		}
		cmd.Flags().VisitAll(func(f *pflag.Flag) {
			if !f.Hidden && !strings.Contains(strings.ReplaceAll(flags, "\n", " "), " --"+f.Name+" ") {
				t.Errorf("the help of %s lacks --%s", cmd.Name(), f.Name)
			}
		})
	}
}

// TestPageOfCommands makes that page from the help. TestManual then parses its examples.
func TestPageOfCommands(t *testing.T) {
	const path = "../docs/reference/commands.md"
	page := "# Commands\n\nThis page is generated from `judge help`. A command's own help also lists " +
		"the [shared flags](#shared-flags) that it takes.\n"
	for _, cmd := range rootCommand(&app{}).Commands() {
		title := cmd.Name()
		help, _ := ownHelp(cmd)
		if !cmd.Runnable() {
			title, help = "Shared flags", helpOf(cmd)
		}
		page += fmt.Sprintf("\n## %s\n\n```text\n%s```\n", title, help)
	}
	if *update {
		write(t, path, page)
	} else if read(t, path) != page {
		t.Error("the help has changed; run: go test ./judge -run TestPageOfCommands -update")
	}
}
