package main

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/kballard/go-shellquote"
	"github.com/spf13/pflag"
)

// block is a fenced block of the manual. A line such as "`a.c`:" before it names the file that it shows.
type block struct{ file, language, text string }

func blocksOf(page string) (blocks []block) {
	for _, m := range regexp.MustCompile("(?ms)(?:^`([^`\n]+)`:\n\n)?^```(\\w*)\n(.*?)^```$").FindAllStringSubmatch(page, -1) {
		blocks = append(blocks, block{m[1], m[2], m[3]})
	}
	return blocks
}

func read(t *testing.T, path string) string {
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// TestManual follows each page from top to bottom, in an empty folder.
func TestManual(t *testing.T) {
	t.Parallel()
	pages, _ := filepath.Glob("../docs/*.md")
	for _, path := range append(pages, "../README.md") {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			page, dir := read(t, path), t.TempDir()
			prose := regexp.MustCompile("`[^`\n]+`").ReplaceAllString(page, "") // what looks like a link in code is none
			for _, link := range regexp.MustCompile(`\]\(([^):#]+)[)#]`).FindAllStringSubmatch(prose, -1) {
				if _, err := os.Stat(filepath.Join(filepath.Dir(path), link[1])); err != nil {
					t.Error(err)
				}
			}
			set := "format = 1\n"
			for _, b := range blocksOf(page) {
				switch {
				case b.file != "":
					writeFiles(t, dir, map[string]string{b.file: b.text})
				case b.language == "console":
					runSession(t, dir, b.text)
				case b.language == "toml" && strings.Contains(b.text, "[case."):
					loadTOML(t, set, b.text)
				case b.language == "toml":
					set = b.text
					loadTOML(t, set, "")
				default:
					parseCommands(t, b.text)
				}
			}
		})
	}
}

// failures are the commands that are meant to fail, though the manual shows none of their output.
var failures = []string{
	"judge stress sum problems/sum/submissions/wrong_answer/zero.c --save",
	"judge run cat-and-mouse game.c --case sample-4",
}

// runSession runs each "$ " line. The lines below it must be in its output, but for measurements and "…".
// It must end with status 1 if those lines show a failure, and otherwise with 0.
func runSession(t *testing.T, dir, session string) {
	need(t, "gcc", "python3")
	measured := regexp.MustCompile(`[\d.]+ (ms|s|MiB)\b`)
	showsFailure := regexp.MustCompile(`(?m)^(WA |\S+ fails · | +(output|returned|stderr) )`)
	for _, step := range strings.Split("\n"+session, "\n$ ")[1:] {
		command, shown, _ := strings.Cut(strings.TrimSpace(step), "\n")
		want := 0
		if showsFailure.MatchString(shown) || slices.Contains(failures, command) {
			want = int(failed)
		}
		cmd := judgeIn(dir)
		cmd.Path, cmd.Args = "/bin/sh", []string{"sh", "-ec", command}
		output, _ := cmd.CombinedOutput()
		if got := cmd.ProcessState.ExitCode(); got != want {
			t.Fatalf("%s: exit status %d, want %d\n%s", command, got, want, output)
		}
		for line := range strings.Lines(shown) {
			pattern := regexp.QuoteMeta(measured.ReplaceAllString(strings.Join(strings.Fields(line), " "), "…"))
			if !regexp.MustCompile(strings.NewReplacer(" ", " +", "…", ".*").Replace(pattern)).Match(output) {
				t.Fatalf("no line %q in:\n%s", line, output)
			}
		}
	}
}

// loadTOML loads a set, with stand-ins for the files of its problem pairs.
func loadTOML(t *testing.T, set, cases string) {
	dir := t.TempDir()
	writeFiles(t, dir, map[string]string{"problems.toml": set + "\n[problem.stand-in]\n", "problems/pairs/cases.toml": cases,
		"lib/a.h": "", "solutions/pairs.c": "", "problems/pairs/generator.c": ""})
	for _, args := range [][]string{{"list"}, {"show", "stand-in", "--template", "c"}} { // the second reads the languages
		if output, err := judgeIn(dir, args...).CombinedOutput(); err != nil {
			t.Errorf("%s%s\n%s", set, cases, output)
		}
	}
}

// parseCommands checks the names, flags and number of arguments of commands that need the reader's own files.
func parseCommands(t *testing.T, text string) {
	for _, m := range regexp.MustCompile(`(?m)(?:^ *|[&|] )judge ((?:'[^'\n]*'|.)*?)(?:  | [<>&|#\\]|$)`).FindAllStringSubmatch(text, -1) {
		words, err := shellquote.Split(os.Expand(m[1], func(string) string { return "1" }))
		if err != nil {
			t.Fatal(err)
		}
		root := rootCommand(&app{})
		root.InitDefaultCompletionCmd()
		cmd, args, err := root.Find(gatherLists(words))
		if err == nil {
			err = cmd.ParseFlags(args)
		}
		if err == nil {
			err = cmd.ValidateArgs(cmd.Flags().Args())
		}
		if err != nil {
			t.Errorf("judge %s: %v", m[1], err)
		}
	}
}

func TestEveryCommandIsDocumented(t *testing.T) {
	reference := read(t, "../docs/commands.md")
	for _, cmd := range rootCommand(&app{}).Commands() {
		if !strings.Contains(cmd.Example, "judge "+cmd.Name()) || !strings.Contains(reference, "`judge "+cmd.Name()) {
			t.Errorf("%s lacks an example, or a row in the reference", cmd.Name())
		}
		parseCommands(t, cmd.Example)
		cmd.Flags().VisitAll(func(f *pflag.Flag) {
			if !regexp.MustCompile("--" + f.Name + "[ `]").MatchString(reference) {
				t.Errorf("%s --%s is not in the reference", cmd.Name(), f.Name)
			}
		})
	}
}

func TestHelpFitsATerminal(t *testing.T) {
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
		for line := range strings.SplitSeq(string(help), "\n") {
			if len([]rune(line)) > 80 {
				t.Errorf("judge %s --help has a line of over 80 columns: %s", name, line)
			}
		}
	}
}
