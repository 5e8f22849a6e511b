package program

import (
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"example.com/cpjudge/runner/build/cache"
	"example.com/cpjudge/runner/build/toolchain"
	"example.com/cpjudge/runner/files/confine"
	"example.com/cpjudge/runner/files/filename"
	"example.com/cpjudge/runner/problem"
)

const maxOutputsFiles = 100_000

// outputExtensions are those of an output's file, the best first.
var outputExtensions = []string{".out", ".txt", ".ans"}

var outputsLanguage = &toolchain.Language{ID: "outputs", Name: "outputs", TimeFactor: 1}

// Outputs is a submission to an output-only problem.
type Outputs struct {
	fsys   fs.FS
	byName map[string][]string // paths, by their last element in lower case
}

// holdsOutputs tells outputs from a program that makes them, such as the author's own.
func holdsOutputs(table toolchain.Table, p *problem.Problem, src problem.Source) bool {
	if !p.IsOutputOnly() {
		return false
	}
	if info, err := fs.Stat(src.FS, src.Path); err != nil || !info.IsDir() {
		return filename.IsZip(src.Path) || filename.HasExtension(src.Path, outputExtensions...)
	}
	outputs, err := listOutputs(src.FS, src.Path)
	hasOutput := func(c problem.Case) bool { return len(outputs.candidates(c.Name)) > 0 }
	if err != nil || slices.ContainsFunc(p.Cases, hasOutput) {
		return true
	}
	_, err = table.Read(src)
	return err != nil
}

func readOutputs(src problem.Source) (*Program, error) {
	outputs, err := openOutputs(src)
	digests := map[string]string{}
	if err == nil {
		for _, name := range slices.Concat(slices.Collect(maps.Values(outputs.byName))...) {
			if digests[name], err = problem.Read(problem.File(outputs.fsys, name), cache.Digest); err != nil {
				break
			}
		}
	}
	if err != nil {
		return nil, toolchain.SourceError("cannot read %s: %w", src.Name, err)
	}
	return &Program{
		Name: src.Name, Language: outputsLanguage, Outputs: outputs, key: cache.Key("outputs", digests),
	}, nil
}

func openOutputs(src problem.Source) (*Outputs, error) {
	if info, err := fs.Stat(src.FS, src.Path); err != nil || info.IsDir() || !filename.IsZip(src.Path) {
		return listOutputs(src.FS, src.Path)
	}
	unzipped, err := confine.OpenZip(src.FS, src.Path, nil)
	if err != nil {
		return nil, err
	}
	return listOutputs(unzipped, ".")
}

func listOutputs(fsys fs.FS, root string) (*Outputs, error) {
	o, seen := &Outputs{fsys: fsys, byName: map[string][]string{}}, 0
	return o, fs.WalkDir(fsys, root, func(name string, entry fs.DirEntry, err error) error {
		seen++
		switch {
		case err != nil:
			return err
		case seen > maxOutputsFiles:
			return fmt.Errorf("it holds more than the limit of %d files", maxOutputsFiles)
		case name != root && filename.IsLitter(entry.Name()) && entry.IsDir():
			return fs.SkipDir
		}
		base := strings.ToLower(path.Base(name))
		info, err := fs.Stat(fsys, name)
		if err == nil && info.Mode().IsRegular() && slices.Contains(outputExtensions, path.Ext(base)) {
			o.byName[base] = append(o.byName[base], name)
		}
		return nil
	})
}

// candidates returns the files that have the best of the names for a case's output, in any folder.
func (o *Outputs) candidates(caseName string) []string {
	base := strings.ToLower(path.Base(caseName))
	stems := []string{base, "output_" + base, "output" + base}
	if n, err := strconv.Atoi(base); err == nil {
		stems = append(stems, fmt.Sprintf("output_%03d", n)) // as CMS asks for it
	}
	for _, extension := range outputExtensions {
		for _, stem := range stems {
			if found := o.byName[stem+extension]; found != nil {
				return found
			}
		}
	}
	return nil
}

// For returns the output for a case, or else what is wrong with the submission.
// shared says that another case has the same name but for its folder, so that the file must be in that folder too.
func (o *Outputs) For(caseName string, shared bool) (problem.Data, error) {
	found := slices.Clone(o.candidates(caseName))
	if shared {
		folder := strings.ToLower(path.Dir(caseName))
		found = slices.DeleteFunc(found, func(name string) bool {
			return folder != "." && !strings.HasSuffix("/"+strings.ToLower(path.Dir(name)), "/"+folder)
		})
	}
	depth := func(name string) int { return strings.Count(name, "/") }
	slices.SortStableFunc(found, func(a, b string) int { return depth(a) - depth(b) })
	switch {
	case len(found) == 0:
		return nil, fmt.Errorf("there is no %s.out", caseName)
	case len(found) > 1 && depth(found[0]) == depth(found[1]):
		return nil, fmt.Errorf("both %s and %s could be its output; keep one", found[0], found[1])
	}
	return problem.File(o.fsys, found[0]), nil
}
