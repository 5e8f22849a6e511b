package main

import (
	"flag"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/kballard/go-shellquote"
)

var update = flag.Bool("update", false, "rewrite the manual's output, its pictures and its page of commands")

// exampleFolders names the folder in docs/examples that a page starts in. Any other starts in an empty one.
var exampleFolders = map[string]string{"README.md": "contest", "contestants.md": "contest", "coaches.md": "class"}

// block is a fenced block of the manual, with the line before it. "`a.c`:" there names the file that it shows.
type block struct {
	file, language, text string
	varies               bool // its numbers go by the clock
}

func blocksOf(page string) (blocks []block) {
	fenced := regexp.MustCompile("(?ms)(?:^`([^`\n]+)`:\n\n|^(<!-- numbers vary -->)\n)?^```(\\w*)\n(.*?)^```$")
	for _, m := range fenced.FindAllStringSubmatch(page, -1) {
		blocks = append(blocks, block{file: m[1], varies: m[2] != "", language: m[3], text: m[4]})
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

func write(t *testing.T, path, text string) {
	writeFiles(t, filepath.Dir(path), map[string]string{filepath.Base(path): text})
}

func pagesOfManual() []string {
	guides, _ := fs.Glob(os.DirFS(".."), "docs/*.md")
	reference, _ := fs.Glob(os.DirFS(".."), "docs/reference/*.md")
	return slices.Concat([]string{"README.md", "CHANGELOG.md"}, guides, reference)
}

// TestManual follows each page from top to bottom, as its reader would.
func TestManual(t *testing.T) {
	t.Parallel()
	for _, name := range pagesOfManual() {
		t.Run(filepath.Base(name), func(t *testing.T) {
			t.Parallel()
			path := filepath.Join("..", name)
			page, shell := read(t, path), newShell(t, exampleFolders[filepath.Base(name)])
			set := "format = 1\n"
			for _, b := range blocksOf(page) {
				switch {
				case b.file != "" && b.language == "diff":
					applyDiff(t, filepath.Join(shell.dir, b.file), b.text)
				case b.file != "":
					write(t, filepath.Join(shell.dir, b.file), b.text)
				case b.language == "console":
					page = strings.Replace(page, b.text, shell.follow(b), 1)
				case b.language == "toml" && strings.Contains(b.text, "[case."):
					loadTOML(t, set, b.text)
				case b.language == "toml":
					set = b.text
					loadTOML(t, set, "")
				default:
					parseCommands(t, b.text)
				}
			}
			checkPictures(t, path, page, shell)
			if *update && page != read(t, path) {
				write(t, path, page)
			}
		})
	}
}

// applyDiff makes the one change that a block shows.
func applyDiff(t *testing.T, path, diff string) {
	var before, after strings.Builder
	for line := range strings.Lines(diff) {
		if line[0] != '+' {
			before.WriteString(line[1:])
		}
		if line[0] != '-' {
			after.WriteString(line[1:])
		}
	}
	text := read(t, path)
	if strings.Count(text, before.String()) != 1 {
		t.Fatalf("this does not fit one place:\n%s\nin:\n%s", diff, text)
	}
	write(t, path, strings.Replace(text, before.String(), after.String(), 1))
}

func TestLinksLeadSomewhere(t *testing.T) {
	code, link := regexp.MustCompile("`[^`\n]+`"), regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]+))?\)`)
	for _, name := range pagesOfManual() {
		path := filepath.Join("..", name)
		for _, m := range link.FindAllStringSubmatch(code.ReplaceAllString(read(t, path), ""), -1) {
			target := path
			if m[1] != "" {
				target = filepath.Join(filepath.Dir(path), m[1])
			}
			if _, err := os.Stat(target); err != nil || m[2] != "" && !slices.Contains(anchorsOf(read(t, target)), m[2]) {
				t.Errorf("%s: %s leads nowhere", name, m[0])
			}
		}
	}
}

// anchorsOf returns the names that GitHub gives to a page's headings.
func anchorsOf(page string) (anchors []string) {
	dropped := regexp.MustCompile(`[^\w -]`)
	for _, m := range regexp.MustCompile(`(?m)^#+ (.*)`).FindAllStringSubmatch(page, -1) {
		anchors = append(anchors, strings.ReplaceAll(dropped.ReplaceAllString(strings.ToLower(m[1]), ""), " ", "-"))
	}
	return anchors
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
