package format

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"example.com/cpjudge/runner/files/text"
	"example.com/cpjudge/runner/format/plain"
	"example.com/cpjudge/runner/format/read"
	"example.com/cpjudge/runner/problem"
)

// A folder of pairs may be part of a format that is not read. This file finds the signs of that,
// so that its rules are never dropped.

var (
	// Any other format is known by a file that is named like a configuration, and sets a rule.
	configFile = text.Regexp(`(?i)^(.+\.(ya?ml|json|toml|xml|ini|cfg|conf|config|properties)|config|problem|testset)$`)
	ruleKey    = text.Regexp(`(?i)\b((time|memory|mem|cpu)[-_ ]?limits?|checker|special_?judge|interactor|subtasks|` +
		`(task|problem)_?type|max_?score)["']?[ \t]*[:=>]|` +
		// Build tools and loggers have keys of these names too, with other values.
		`_generator\(|\bgenerator["']?[ \t]*[:=][ \t]*["']?[\w/-]+\.\w|\bhandler:[ \t]*(std|graphic)\b`)
	cmsLimit = text.Regexp(`\b(time|memory)_limit\b`)

	// juryKey finds a setting about a jury's program, and its value.
	juryKey = text.Regexp(`(?i)\b(checker(?:_type)?|interact(?:or|ive|ion_mode)|custom_judge|` +
		`signature_grader|manager|has_(?:checker|grader|manager)|with_implementer|use_builtin_checker|specialJudge|` +
		`extra_compilation_files|(?:task_)?type)["']?[ \t]*[:= \t][ \t]*["']?([\w./-]*)(["']?)`)
	// plainValues are those that leave outputs to be compared by tokens.
	plainValues = []string{"false", "off", "no", "null", "none", "default", "standard", "batch", "strict", "lemon",
		"ncmp", "wcmp", "fcmp", "lcmp"}
	juryTypes = []string{"interactive", "communication", "twosteps", "outputonly", "submit_answer"}
)

// readConfigs are read elsewhere, or are about no one problem.
var readConfigs = append([]string{"problems.toml", "cases.toml", "package.json", "package-lock.json"}, contestFiles...)

// foreignSign returns the sign of the format that dir is in.
func foreignSign(t *read.Tree, dir string) read.Sign {
	if known := read.KnownSign(t, dir); known.File != "" {
		return known
	}
	entries, _ := fs.ReadDir(t.FS, dir) // whoever reads the folder reports the fault
	for _, entry := range entries {
		name := entry.Name()
		if name[0] == '.' || !configFile().MatchString(name) || slices.Contains(readConfigs, name) {
			continue
		}
		content, _ := t.Text(path.Join(dir, name)) // a file that cannot be read sets nothing
		if name == "task.yaml" {                   // its limits are read
			content = cmsLimit().ReplaceAll(content, nil)
		}
		isOwnReport := bytes.HasPrefix(content, []byte(`{"schema":`)) || bytes.Contains(content, []byte("<testsuites>"))
		if !isOwnReport && ruleKey().Match(content) {
			return read.Sign{Format: read.AnotherTool, File: path.Join(dir, name)}
		}
	}
	return read.Sign{}
}

func refusal(format, evidence string) error {
	return fmt.Errorf("%s: this problem is in the format of %s, which is not read; "+
		"export it as a Polygon or ICPC package, or copy its inputs and answers to a folder of their own "+
		"and give --time-limit, and any --checker or --interactor", evidence, format)
}

// checkForeign takes the result of reading t as plain pairs, and keeps it from passing for another format's problem.
func checkForeign(t *read.Tree, pairs *plain.Folder, err error) (*problem.Problem, error) {
	found := foreignSign(t, ".")
	if found.File == "" && err == nil && pairs.P.Dir != "." {
		inner, err := enter(t, pairs.P.Dir)
		if err == nil && formatOf(inner).OwnsPairs && !inner.Has("task.yaml") {
			return readInner(t, inner, pairs.P.Dir)
		}
		found = foreignSign(t, pairs.P.Dir)
	}
	switch {
	case found.File == "" && err != nil:
		return nil, err
	case found.File == "":
		return pairs.P, nil
	case errors.Is(err, plain.ErrNoProblem), err == nil && !pairs.Flat:
		return nil, refusal(found.Format, found.File)
	case err != nil:
		return nil, fmt.Errorf("%v (as plain pairs: %v)", refusal(found.Format, found.File), err)
	}
	if program := juryProgram(t, found.File); program != "" {
		return nil, refusal(found.Format, program)
	}
	const unknown = "%s is in the format of %s, which is not read, so the limits and the scoring are not known"
	pairs.P.Gaps = append(pairs.P.Gaps, problem.Gap{
		Level: problem.NoVerdicts, Keys: []string{"time_limit", "memory_limit", "scoring"},
		Reason: fmt.Sprintf(unknown, found.File, found.Format),
	})
	return pairs.P, nil
}

// readInner reads a folder of tests that has rules of its own, such as tests/init.yml.
func readInner(t, inner *read.Tree, dir string) (*problem.Problem, error) {
	inner.Run = t.Run
	p, err := Read(inner)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", dir, err)
	}
	p.Dir, t.Warnings = dir, nil // those were about reading it as pairs
	return p, nil
}

// juryProgram returns what shows that a marker's problem has a checker, an interactor or a grader; "" if nothing.
func juryProgram(t *read.Tree, marker string) string {
	content, _ := t.Text(marker)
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
	return plain.JuryIn(t, "", ".", path.Dir(marker), "prog")
}
