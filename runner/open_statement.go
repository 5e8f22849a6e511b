package runner

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/cpjudge/runner/build/harness"
	"example.com/cpjudge/runner/build/toolchain"
	"example.com/cpjudge/runner/files/filename"
	"example.com/cpjudge/runner/files/page"
	"example.com/cpjudge/runner/format/examples"
	"example.com/cpjudge/runner/format/statement"
	"example.com/cpjudge/runner/problem"
)

// Text is a file that may be a statement, some examples from LeetCode, or leetgo's testcases.txt.
type Text struct {
	Name string // for errors
	Data problem.Data
}

// TextAt names the file at a path.
func TextAt(path string) Text {
	return Text{path, problem.File(os.DirFS(filepath.Dir(path)), filepath.Base(path))}
}

// Statement is a problem that is given by its page, by examples, or by both.
type Statement struct {
	Texts []Text // none for a function with no cases
	// Function is a header in any of the functions' languages, a signature, or the name of one of the
	// Sources' functions. If it is empty, the Sources' own declarations give the signature.
	Function string
	Sources  []problem.Source
	Dir      string // the folder beside whose sources new cases go; "" if there is none
}

// Open makes a problem with a case for each sample or example.
func (s Statement) Open() (*problem.Problem, error) {
	var files []statement.File
	for _, text := range s.Texts {
		file, err := statement.Read(text.Name, text.Data)
		if err != nil {
			return nil, err
		}
		files = append(files, file)
	}
	if s.Function != "" || files == nil || slices.ContainsFunc(files, statement.File.IsOfFunction) {
		return s.openFunction(files)
	}
	p, err := files[0].OpenProgram()
	if err != nil {
		return nil, err
	}
	p.ID = idOf(files[0].Name)
	p.Title = cmp.Or(p.Title, p.ID)
	if s.Dir != "" {
		p.Format, p.Dir = problem.Plain, filepath.Join(s.Dir, "test")
	}
	return p, nil
}

// idOf names a problem after its page, or after the folder of one with the usual name.
func idOf(path string) string {
	if full, err := filepath.Abs(path); err == nil && isNamedAny(path, slices.Concat(statementNames, examplesNames)) {
		return filepath.Base(filepath.Dir(full))
	}
	return filename.Stem(path)
}

func (s Statement) openFunction(files []statement.File) (*problem.Problem, error) {
	var sources []examples.Source
	for _, src := range s.Sources {
		unit, err := toolchain.BuiltIn().Read(src)
		// Its build reports any error.
		if err == nil && len(unit.Sources) == 1 && harness.Supports(unit.Language.Family()) {
			text := unit.Files[unit.Sources[0]]
			sources = append(sources, examples.Source{Name: src.Name, Language: unit.Language.Family(), Text: text})
		}
	}
	if sources == nil && s.Function == "" && len(s.Sources) > 0 {
		return nil, fmt.Errorf("%s: examples are for a function in one file of %s; "+
			"for a whole program, give --function", s.Sources[0].Name, harness.Languages)
	}
	var texts []examples.Text
	for _, file := range files {
		texts = append(texts, file.Examples())
	}
	p, err := examples.Open(texts, s.Function, sources)
	if err != nil {
		return nil, err
	}
	p.Dir = s.Dir
	if i := slices.IndexFunc(files, func(f statement.File) bool { return f.HasProse() }); i >= 0 {
		files[i].Apply(p)
	}
	return p, nil
}

// In returns a problem with the examples or the samples in place of its own cases.
func (s Statement) In(p problem.Problem) (*problem.Problem, error) {
	if p.Function != nil {
		s.Function = p.Function.String()
	}
	read, err := s.Open()
	if err != nil {
		return nil, err
	} else if read.Function != nil && p.Function == nil {
		return nil, fmt.Errorf("--examples: %s has no function signature; leave out its name", p.ID)
	}
	p.Cases, p.Groups, p.ScoreTree = read.Cases, nil, nil
	if p.Scoring == problem.Points {
		p.Scoring = problem.PassFail
	}
	return &p, nil
}

var (
	statementNames = []string{"statement.html", "statement.md", "statement.txt", "statement.htm", "statement.tex"}
	examplesNames  = []string{"examples.txt", "testcases.txt"}
)

func isNamedAny(path string, names []string) bool {
	return slices.Contains(names, strings.ToLower(filepath.Base(path)))
}

// IsPage reports whether a path is that of a file which may be a statement.
func IsPage(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.IsDir() && slices.Contains(page.Extensions, strings.ToLower(filepath.Ext(path)))
}

// FindExamples returns the path of the examples.txt or the testcases.txt in a folder, or "".
func FindExamples(dir string) string { return findFile(dir, examplesNames) }

// FindTexts returns the paths of a folder's statement and of its examples, of those that it has.
func FindTexts(dir string) []string {
	found := []string{findFile(dir, statementNames), FindExamples(dir)}
	return slices.DeleteFunc(found, func(path string) bool { return path == "" })
}

func findFile(dir string, names []string) string {
	entries, _ := os.ReadDir(dir) // there are none in a folder that cannot be read
	for _, name := range names {
		isIt := func(entry os.DirEntry) bool { return strings.EqualFold(entry.Name(), name) }
		if i := slices.IndexFunc(entries, isIt); i >= 0 {
			return filepath.Join(dir, entries[i].Name())
		}
	}
	return ""
}

// withStatement gives pairs of files what the statement in a folder says, and those of its samples that they lack.
func withStatement(p *problem.Problem, dir string) (*problem.Problem, error) {
	found := FindTexts(dir)
	if p.Format != problem.Plain || len(found) == 0 {
		return p, nil
	} else if err := CheckReach(dir, found[0]); err != nil {
		return nil, err
	}
	return WithPage(p, found[0])
}

// WithPage gives a contestant's problem what its page says, and those of the samples that it lacks.
func WithPage(p *problem.Problem, path string) (*problem.Problem, error) {
	file, err := statement.Read(path, TextAt(path).Data)
	if err != nil || file.IsOfFunction() {
		return p, err
	}
	samples, err := file.Cases()
	if err != nil {
		p.Warnings = append(p.Warnings, problem.Warningf("%v", err))
	}
	samples = slices.DeleteFunc(samples, func(sample problem.Case) bool {
		return slices.ContainsFunc(p.Cases, func(c problem.Case) bool {
			return c.Name == sample.Name || hasWordsOf(c.Input, sample.Input)
		})
	})
	p.Cases = append(samples, p.Cases...)
	file.Apply(p)
	return p, nil
}

// HasSamplesOf reports whether a problem has every sample of a page's problem, and so is the same.
func HasSamplesOf(p, page *problem.Problem) bool {
	lacks := func(sample problem.Case) bool {
		return !slices.ContainsFunc(p.Cases, func(c problem.Case) bool {
			return hasWordsOf(c.Input, sample.Input) && (sample.Answer == nil || hasWordsOf(c.Answer, sample.Answer))
		})
	}
	return len(page.Cases) > 0 && !slices.ContainsFunc(page.Cases, lacks)
}

// hasWordsOf reports whether stored data, which may be nil, differs from a sample's only in spacing.
func hasWordsOf(stored, sample problem.Data) bool {
	const longest = 1 << 20
	if stored == nil {
		return false
	}
	wanted, _ := sample.Head(longest)                              // it is in memory
	start, _ := stored.Normalised().Head(int64(2*len(wanted) + 1)) // judging reports the error
	return slices.EqualFunc(bytes.Fields(start), bytes.Fields(wanted), bytes.Equal)
}
