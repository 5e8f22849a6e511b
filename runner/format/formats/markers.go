package formats

import (
	"os"
	"regexp"

	"example.com/cpjudge/runner/files/text"
	"example.com/cpjudge/runner/problem"
)

// IsPackage reports whether the folder holds a problem in some other tool's format, read here or not.
func IsPackage(dir string) bool { return isPackage(&tree{FS: os.DirFS(dir)}) }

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
	case t.has("testdata/config.yaml"), t.has("problem.yaml") && t.isDir("testdata") && !t.has("data"):
		return &reader{readHydro, true}
	case t.has("problem.yaml"):
		return &reader{read: readICPC}
	case t.has("problem.xml"):
		return &reader{read: readPolygon}
	case t.has("domjudge-problem.ini"), t.has("data/secret"):
		return &reader{read: readICPC}
	case (t.has("task.yaml") || t.has(taskMakerFile)) && (t.isDir("input") || t.isDir("gen")):
		return &reader{readCMS, true}
	case t.has(tpsFile) && (t.has("subtasks.json") || t.isDir("subtasks") || t.isDir("graders")):
		return &reader{readTPS, true}
	case t.has(libraryFile) && holds(libraryFile, libraryTests()):
		return &reader{readLibraryChecker, true}
	case t.has(dmojFile):
		return &reader{readDMOJ, true}
	case t.has("config.yaml") && holds("config.yaml", hydroKey()):
		return &reader{readHydro, true}
	case holds("config.yml", hydroKey()) || holds("testdata/config.yml", hydroKey()):
		if _, marker := knownFormat(t, "."); marker == "" { // other tools use this name too
			return &reader{readHydro, true}
		}
	}
	return nil
}
