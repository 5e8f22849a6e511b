package kind

import (
	"fmt"
	"io"
	"path"
	"regexp"
	"slices"
	"strings"

	"example.com/cpjudge/runner/build/program"
	"example.com/cpjudge/runner/files/text"
	"example.com/cpjudge/runner/problem"
)

// requiresFiles reports whether only the named files count.
// A reference that makes an answer may still use stdin and stdout.
func (t *Trial) requiresFiles() bool { return t.Jury.Problem.RequireFiles && t.AnswerTo == nil }

// inputLinks gives the input file the other spellings that would find it on Windows. A source
// may join its stem to its extension, so each is taken in every letter case that the source has.
func (t *Trial) inputLinks() map[string]string {
	name := t.Jury.Problem.InputFile
	if name == "" {
		return nil
	}
	links := map[string]string{}
	for _, stem := range spellings(strings.TrimSuffix(name, path.Ext(name)), t.Submission.Text) {
		for _, extension := range spellings(path.Ext(name), t.Submission.Text) {
			links[stem+extension] = name
		}
	}
	delete(links, name)
	return links
}

func spellings(word string, source []byte) []string {
	const most, searched = 8, 1 << 20
	found := []string{word, strings.ToLower(word), strings.ToUpper(word)}
	pattern, err := regexp.Compile("(?i)" + regexp.QuoteMeta(word))
	if err != nil || word == "" {
		return found
	}
	for _, match := range pattern.FindAll(source[:min(len(source), searched)], -1) {
		if len(found) < most && !slices.Contains(found, string(match)) {
			found = append(found, string(match))
		}
	}
	return found
}

var (
	dataFile = text.Regexp(`(?i)^[\w-]+\.(in|inp|out|ans|txt|dat|sol)$`)
	// inputLiteral finds a quoted name such as "sum.in" or 'input.txt'.
	inputLiteral = text.Regexp(`(?i)["']([\w-]+\.inp?|in(?:put)?\.txt)["']`)
)

// adviseOnFiles continues a failure's message, if the program seems to disagree with the problem about files.
// left lists those in its folder, and lacksFile means that a required output is not among them.
func (t *Trial) adviseOnFiles(result *Result, lacksFile bool, left []string) {
	p := t.Jury.Problem
	if !t.requiresFiles() {
		result.Message += t.strayFiles(*result, left)
		return
	}
	// A program that crashed or was stopped may have meant to write the file later.
	wroteElsewhere := lacksFile && (result.Verdict == problem.WA || program.SizeOf(t.command.Stdout) > 0)
	if result.Verdict == problem.JE || !wroteElsewhere && t.mayNameInput() {
		return
	}
	result.Message += "\nthe problem requires the " + requiredFiles(p)
	if name := t.strayOutput(left); name != "" && lacksFile {
		result.Message += "\nthe program wrote " + name
	}
	if p.InputFile != "" && p.OutputFile != "" {
		result.Public = strings.TrimSpace(result.Public + "\n" + problem.FilesRequired)
	}
}

func requiredFiles(p *problem.Problem) string {
	switch {
	case p.InputFile == "":
		return "file " + p.OutputFile + "; stdout is ignored"
	case p.OutputFile == "":
		return "file " + p.InputFile + "; stdin is empty"
	}
	return fmt.Sprintf("files %s and %s; stdin is empty, and stdout is ignored", p.InputFile, p.OutputFile)
}

// mayNameInput reports whether the source has the input file's name, whole or as a quoted extension to join to a stem.
// An empty stdin does not show whether it was read.
func (t *Trial) mayNameInput() bool {
	name, source := strings.ToLower(t.Jury.Problem.InputFile), strings.ToLower(string(t.Submission.Text))
	extension := path.Ext(name)
	isQuoted := strings.Contains(source, extension+`"`) || strings.Contains(source, extension+"'")
	return strings.Contains(source, name) || extension != "" && isQuoted
}

func (t *Trial) isExpected(name string) bool {
	p := t.Jury.Problem
	return t.command.Put[name] != nil || strings.EqualFold(name, p.InputFile) || strings.EqualFold(name, p.OutputFile)
}

// strayOutput returns a file that looks like an output and that the problem does not have; "" if none was left.
func (t *Trial) strayOutput(left []string) string {
	isStray := func(name string) bool { return dataFile().MatchString(name) && !t.isExpected(name) }
	if i := slices.IndexFunc(left, isStray); i >= 0 {
		return left[i]
	}
	return ""
}

// strayFiles tells of the files that the program used and the problem does not have.
func (t *Trial) strayFiles(result Result, left []string) string {
	var clauses, flags []string
	if name := t.namedInput(); name != "" && !t.isExpected(name) && result.Verdict != problem.JE {
		clauses, flags = append(clauses, "names "+name+" and does not read stdin"), append(flags, "--input-file "+name)
	}
	if name := t.strayOutput(left); name != "" && result.Output == "" {
		clauses, flags = append(clauses, "wrote "+name), append(flags, "--output-file "+name)
	}
	if clauses == nil {
		return ""
	}
	return fmt.Sprintf("\nthe program %s; if the problem uses named files, give %s",
		strings.Join(clauses, ", and "), strings.Join(flags, " "))
}

// namedInput returns the input file that the source names, if the run left stdin unread.
func (t *Trial) namedInput() string {
	read, _ := t.command.Stdin.Seek(0, io.SeekCurrent) // the program moved the same offset
	if read > 0 || program.SizeOf(t.command.Stdin) == 0 || t.Jury.Problem.InputFile != "" {
		return ""
	}
	if match := inputLiteral().FindSubmatch(t.Submission.Text); match != nil {
		return string(match[1])
	}
	return ""
}
