package formats

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"example.com/cpjudge/runner/files/filename"
	"example.com/cpjudge/runner/files/text"
	"example.com/cpjudge/runner/problem"
)

// A folder of pairs may be part of a format that is not read. This file finds the signs of that, so that its rules are never dropped.

// foreignMarkers are the files by which some such formats are known.
// Where the name is a common one, the file must hold one of the words too.
var foreignMarkers = []struct {
	format, glob string
	words        []string
}{
	{anotherTool, "config.yaml", []string{"time:", "memory:"}},
	{anotherTool, "problem.json", nil},
	{anotherTool, "info.toml", nil},
	{"task-maker's TOML", "task.toml", nil},
	{"Terry", "managers/generator.*", nil},
	{"UOJ", "problem.conf", nil},
	{"rbx", "problem.rbx.yml", nil},
	{"sinol", "config.yml", []string{"sinol_", "time_limit", "memory_limit", "scores:"}},
	{"sinol", "prog/*ingen.*", nil},
	{"sinol", "makefile.in", []string{"ID"}},
	{"tcframe", "spec.cpp", []string{"tcframe", "BaseProblemSpec"}},
	{"LemonLime", "*.cdf", nil},
}

const anotherTool = "another tool"

var (
	// Any other format is known by a file that is named like a configuration, and sets a rule.
	configFile = text.Regexp(`(?i)^(.+\.(ya?ml|json|toml|xml|ini|cfg|conf|config|properties)|config|problem|testset)$`)
	ruleKey    = text.Regexp(`(?i)\b((time|memory|mem|cpu)[-_ ]?limits?|checker|special_?judge|interactor|subtasks|` +
		`(task|problem)_?type|max_?score)["']?[ \t]*[:=>]|` +
		// Build tools and loggers have keys of these names too, with other values.
		`_generator\(|\bgenerator["']?[ \t]*[:=][ \t]*["']?[\w/-]+\.\w|\bhandler:[ \t]*(std|graphic)\b`)
	cmsLimit = text.Regexp(`\b(time|memory)_limit\b`)

	// juryKey finds a setting about a jury's program, and its value.
	juryKey = text.Regexp(`(?i)\b(checker(?:_type)?|interact(?:or|ive|ion_mode)|custom_judge|signature_grader|manager|has_(?:checker|grader|manager)|` +
		`with_implementer|use_builtin_checker|specialJudge|extra_compilation_files|(?:task_)?type)["']?[ \t]*[:= \t][ \t]*["']?([\w./-]*)(["']?)`)
	// plainValues are those that leave outputs to be compared by tokens.
	plainValues = []string{"false", "off", "no", "null", "none", "default", "standard", "batch", "strict", "lemon", "ncmp", "wcmp", "fcmp", "lcmp"}
	juryTypes   = []string{"interactive", "communication", "twosteps", "outputonly", "submit_answer"}
)

// readConfigs are read elsewhere, or are about no one problem.
var readConfigs = append([]string{"problems.toml", "cases.toml", "package.json", "package-lock.json"}, contestFiles...)

// sign is a file that shows a format which is not read. The zero one shows nothing.
type sign struct{ format, file string }

// foreignFormat returns the sign of the format that dir is in.
func foreignFormat(t *tree, dir string) sign {
	if known := knownFormat(t, dir); known.file != "" {
		return known
	}
	entries, _ := fs.ReadDir(t.FS, dir) // whoever reads the folder reports the fault
	for _, entry := range entries {
		name := entry.Name()
		if name[0] == '.' || !configFile().MatchString(name) || slices.Contains(readConfigs, name) {
			continue
		}
		content, _ := t.text(path.Join(dir, name)) // a file that cannot be read sets nothing
		if name == "task.yaml" {                   // its limits are read
			content = cmsLimit().ReplaceAll(content, nil)
		}
		isOwnReport := bytes.HasPrefix(content, []byte(`{"schema":`)) || bytes.Contains(content, []byte("<testsuites>"))
		if !isOwnReport && ruleKey().Match(content) {
			return sign{format: anotherTool, file: path.Join(dir, name)}
		}
	}
	return sign{}
}

// knownFormat returns the sign, in dir, of one of the formats that are known by name and not read.
func knownFormat(t *tree, dir string) sign {
	inDir, err := fs.Sub(t.FS, dir)
	if err != nil {
		return sign{}
	}
	for _, m := range foreignMarkers {
		found, _ := fs.Glob(inDir, m.glob) // the patterns are well formed
		for _, name := range found {
			name = path.Join(dir, name)
			content, _ := t.text(name) // a marker that cannot be read has no words
			isThere := func(word string) bool { return bytes.Contains(content, []byte(word)) }
			if m.words == nil || slices.ContainsFunc(m.words, isThere) {
				return sign{m.format, name}
			}
		}
	}
	return sign{}
}

func refusal(format, evidence string) error {
	return fmt.Errorf("%s: this problem is in the format of %s, which is not read; export it as a Polygon or ICPC package, "+
		"or copy its inputs and answers to a folder of their own and give --time-limit, and any --checker or --interactor", evidence, format)
}

// checkForeign takes the result of reading t as plain pairs, and keeps it from passing for another format's problem.
func checkForeign(t *tree, pairs *plainFolder, err error) (*problem.Problem, error) {
	found := foreignFormat(t, ".")
	if found.file == "" && err == nil && pairs.p.Dir != "." {
		inner, err := enter(t, pairs.p.Dir)
		if err == nil && formatOf(inner).ownsPairs && !inner.Has("task.yaml") {
			return readInner(t, inner, pairs.p.Dir)
		}
		found = foreignFormat(t, pairs.p.Dir)
	}
	switch {
	case found.file == "" && err != nil:
		return nil, err
	case found.file == "":
		return pairs.p, nil
	case errors.Is(err, errNoProblem), err == nil && !pairs.flat:
		return nil, refusal(found.format, found.file)
	case err != nil:
		return nil, fmt.Errorf("%v (as plain pairs: %v)", refusal(found.format, found.file), err)
	}
	if program := juryProgram(t, found.file); program != "" {
		return nil, refusal(found.format, program)
	}
	const unknown = "%s is in the format of %s, which is not read, so the limits and the scoring are not known"
	pairs.p.Gaps = append(pairs.p.Gaps, problem.Gap{
		Level: problem.NoVerdicts, Keys: []string{"time_limit", "memory_limit", "scoring"},
		Reason: fmt.Sprintf(unknown, found.file, found.format),
	})
	return pairs.p, nil
}

// readInner reads a folder of tests that has rules of its own, such as tests/init.yml.
func readInner(t, inner *tree, dir string) (*problem.Problem, error) {
	inner.run = t.run
	p, err := read(inner)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", dir, err)
	}
	p.Dir, t.warnings = dir, nil // those were about reading it as pairs
	return p, nil
}

// juryProgram says what shows that the problem of a marker has a checker, an interactor or a grader; "" if nothing does.
func juryProgram(t *tree, marker string) string {
	content, _ := t.text(marker)
	for _, match := range juryKey().FindAllStringSubmatch(string(content), -1) {
		key, value, quoted := strings.ToLower(match[1]), strings.ToLower(match[2]), match[3] != ""
		plain := slices.Contains(plainValues, value) || value == "" && quoted
		if strings.HasSuffix(key, "type") && key != "checker_type" {
			plain = !slices.Contains(juryTypes, value)
		}
		if !plain {
			return fmt.Sprintf("%s (%s)", marker, strings.TrimSpace(match[0]))
		}
	}
	return juryIn(t, "", ".", path.Dir(marker), "prog")
}

var (
	juryFile = text.Regexp(`(?i)^(\w*chk|check|\w*checker|interactor|interactive|communicator|graders?|manager|scorer|spj|judger?|` +
		`output_validators?|stubs?|implementer|require)$`)
	generatorFile = text.Regexp(`(?i)^(gen|generate|\w*generators?|generatore|gen_\w+|\w+_gen)$`)
)

// programNamed returns the first source, or folder with one, in the dirs whose stem fits; "" if there is none.
func programNamed(t *tree, fits func(stem string) bool, dirs ...string) string {
	for _, dir := range dirs {
		items, _ := t.List(dir) // reading the pairs has listed the folder that matters
		for _, it := range items {
			if !fits(filename.Stem(it.Path)) {
				continue
			}
			inner := []string{it.Path}
			if it.IsDir {
				inner, _ = t.Files(it.Path) // likewise
			}
			isBuilt := !it.IsDir && path.Ext(it.Path) == "" && t.isBinary(it.Path) && it.Name() != "judge"
			if isBuilt || slices.ContainsFunc(inner, isCode) {
				return it.Path
			}
		}
	}
	return ""
}

// juryIn returns the first program in the dirs that is named like the jury's and unlike the source; "" if none is.
func juryIn(t *tree, source string, dirs ...string) string {
	return programNamed(t, func(name string) bool {
		return juryFile().MatchString(name) && !strings.EqualFold(name, filename.Stem(source))
	}, dirs...)
}

// noteJury keeps pairs from being compared by tokens while a checker or an interactor lies unused in one of the dirs.
func (r *plainFolder) noteJury(source string, dirs ...string) {
	if program := juryIn(r.tree, source, dirs...); program != "" && r.p.Checker.Program == nil {
		r.askFor("checker", "%s looks like a program of the jury, "+
			"and nothing says whether to use it or a comparison such as tokens", program)
	}
}

// noteGenerator keeps samples from standing for a problem whose other cases have yet to be made.
func (r *plainFolder) noteGenerator() {
	if slices.ContainsFunc(r.p.Cases, func(c problem.Case) bool { return !c.Sample }) {
		return
	}
	if program := programNamed(r.tree, generatorFile().MatchString, ".", r.p.Dir); program != "" {
		r.markIncomplete("there are only samples, and %s may make the other cases; put those beside the samples", program)
	}
}
