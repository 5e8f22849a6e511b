package formats

import (
	"os"
	"regexp"

	"example.com/cpjudge/runner/files/text"
	"example.com/cpjudge/runner/problem"
)

// IsPackage reports whether the folder holds a problem in some other tool's format, read here or not.
func IsPackage(dir string) bool { return isPackage(newTree(os.DirFS(dir))) }

func isPackage(t *tree) bool {
	_, marker := foreignFormat(t, ".")
	return marker != "" || readerFor(t) != nil
}

// reader reads one format.
type reader struct {
	read func(*tree) (*problem.Problem, error)
	// ownsPairs means that its tests could pass for a plain folder's, which they must not.
	ownsPairs bool
}

var (
	hydroKey     = text.Regexp(`(?m)^[\s\x{a0}]*(time|memory|checker|checker_type|subtasks|cases|interactor|filename)[\s\x{a0}]*:`)
	libraryTests = text.Regexp(`(?m)^\s*\[\[\s*tests\s*\]\]`)
)

// readerFor returns the reader of the package at the top of t, if there is one.
func readerFor(t *tree) *reader {
	holds := func(name string, pattern *regexp.Regexp) bool {
		content, _ := t.text(name) // a marker that cannot be read holds nothing
		return pattern.Match(content)
	}
	switch {
	case t.Has("testdata/config.yaml"), t.Has("problem.yaml") && t.IsDir("testdata") && !t.Has("data"):
		return &reader{readHydro, true}
	case t.Has("problem.yaml"):
		return &reader{read: readICPC}
	case t.Has("problem.xml"):
		return &reader{read: readPolygon}
	case t.Has("domjudge-problem.ini"), t.Has("data/secret"):
		return &reader{read: readICPC}
	case (t.Has("task.yaml") || t.Has(taskMakerFile)) && (t.IsDir("input") || t.IsDir("gen")):
		return &reader{readCMS, true}
	case t.Has(tpsFile) && (t.Has("subtasks.json") || t.IsDir("subtasks") || t.IsDir("graders")):
		return &reader{readTPS, true}
	case t.Has(libraryFile) && holds(libraryFile, libraryTests()):
		return &reader{readLibraryChecker, true}
	case t.Has(dmojFile):
		return &reader{readDMOJ, true}
	case t.Has("config.yaml") && holds("config.yaml", hydroKey()):
		return &reader{readHydro, true}
	case holds("config.yml", hydroKey()) || holds("testdata/config.yml", hydroKey()):
		if _, marker := knownFormat(t, "."); marker == "" { // other tools use this name too
			return &reader{readHydro, true}
		}
	}
	return nil
}
