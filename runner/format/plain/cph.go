package plain

import (
	"crypto/md5"
	"encoding/json"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"strings"
	"time"

	"example.com/cpjudge/runner/files/filename"
	"example.com/cpjudge/runner/files/text"
	"example.com/cpjudge/runner/format/read"
	"example.com/cpjudge/runner/problem"
)

// The editor extension cph keeps a source's problem in .cph/.NAME_HASH.prob. HASH is the MD5 of its absolute path.
var cphName = text.Regexp(`^\.(.+)_([0-9a-f]{32})\.prob$`)

const maxCph = 64 << 20

// cphFile returns the file for the source at an absolute path; "" if there is none. A folder that
// was moved has another hash, and a second try may be in another language,
// so the nearest match counts, and then the newest.
func cphFile(t *read.Tree, source string) (file string) {
	entries, _ := fs.ReadDir(t.FS, ".cph") // most folders have none
	best, newest := 0, time.Time{}
	for _, entry := range entries {
		match, likeness := cphName().FindStringSubmatch(entry.Name()), 0
		info, err := entry.Info()
		switch {
		case match == nil || err != nil:
			continue
		case match[2] == fmt.Sprintf("%x", md5.Sum([]byte(source))):
			likeness = 3
		case match[1] == filepath.Base(source):
			likeness = 2
		case strings.EqualFold(filename.Stem(match[1]), filename.Stem(source)), source == "" && len(entries) == 1:
			likeness = 1
		default:
			continue
		}
		if likeness > best || likeness == best && info.ModTime().After(newest) {
			file, best, newest = path.Join(".cph", entry.Name()), likeness, info.ModTime()
		}
	}
	return file
}

// addCph gives p the limits of a file of cph's, and its tests before any others.
func (r *Folder) addCph(file string) error {
	var saved struct {
		Name, CustomCheckerPath string
		Interactive             bool
		TimeLimit, MemoryLimit  float64 // ms and MiB
		Tests                   []struct{ Input, Output string }
	}
	data, err := read.AtMost(r.FS, file, maxCph)
	if err != nil {
		return err
	} else if err := json.Unmarshal(text.Clean(data), &saved); err != nil {
		return fmt.Errorf("%s is damaged: %v", file, err)
	}
	r.P.Title = saved.Name
	if limit, err := problem.ParseTime(fmt.Sprintf("%.0fms", saved.TimeLimit)); err == nil {
		r.P.Limits.Time = limit
	}
	if limit, err := problem.ParseSize(fmt.Sprintf("%.0fMiB", saved.MemoryLimit)); err == nil {
		r.P.Limits.Memory = limit
	}
	if saved.Interactive {
		r.Warn("cph marks the problem as interactive, so its outputs are not taken for answers; " +
			"give --interactor or --tool")
	} else if strings.TrimSpace(saved.CustomCheckerPath) != "" {
		r.useCphChecker(saved.CustomCheckerPath)
	}
	var cases []problem.Case
	for i, test := range saved.Tests {
		c := problem.Case{Name: fmt.Sprint("cph-", i+1), Input: problem.Text(test.Input)}
		// A new test starts with no answer, and a checker needs none.
		if !saved.Interactive && (strings.TrimSpace(test.Output) != "" || r.P.Checker.Program != nil) {
			c.Answer = problem.Text(test.Output)
		}
		cases = append(cases, c)
	}
	r.P.Cases = append(cases, r.P.Cases...)
	return nil
}

// useCphChecker takes the checker if it lies in the source's folder. cph saves a whole path, which
// may be from before the folder was moved, so the longest end of it that is there counts.
func (r *Folder) useCphChecker(saved string) {
	parts := strings.FieldsFunc(strings.TrimSpace(saved), func(r rune) bool { return r == '/' || r == '\\' })
	for i := range parts {
		if name := path.Join(parts[i:]...); fs.ValidPath(name) && r.Has(name) && !r.IsDir(name) {
			r.P.Checker = problem.Checker{Program: &problem.Source{FS: r.FS, Path: name, Name: name}}
			return
		}
	}
	r.AskFor("checker", "cph's custom checker %.200q is not in the source's folder", saved)
}
