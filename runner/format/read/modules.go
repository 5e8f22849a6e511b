package read

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"example.com/cpjudge/runner/build/lex"
	"example.com/cpjudge/runner/build/program"
	"example.com/cpjudge/runner/files/filename"
	"example.com/cpjudge/runner/problem"
)

// usualModules come with every Python. The list need not be whole: it only spares most packages a probe.
var usualModules = strings.Fields("__future__ argparse array bisect collections copy decimal fractions functools " +
	"heapq io itertools json logging math operator os random re string struct sys time")

// CheckModules refuses a package whose tests cannot be made or checked here, for want of a Python module.
func (r *Reader) CheckModules() error {
	p := r.P
	needed := map[*problem.Source]bool{p.Checker.Program: true, p.Interactor(): true}
	for _, c := range p.Cases {
		needed[c.Generator] = true
		needed[p.Reference] = needed[p.Reference] || c.Answer == nil && p.MakesAnswers()
	}
	var names []string
	for source, isNeeded := range needed {
		if isNeeded && source != nil && path.Ext(source.Name) == ".py" && r.Run != nil {
			names = append(names, source.Name)
		}
	}
	slices.Sort(names)
	for _, name := range names {
		if err := r.probe(name); err != nil {
			return err
		}
	}
	return nil
}

// probeScript tries a program's imports, and then ends it. It is valid in Python 2 and 3.
const probeScript = `import sys
try:
    for name in %q.split():
        __import__(name)
except ImportError as error:
    sys.stderr.write("\n%%s\n" %% str(error).split("\n")[0])
    sys.exit(%d + sys.version_info[0])
sys.exit()
`

// probeStatus, plus the version of Python, is the exit status of a probe that lacks a module.
const probeStatus = 70

// probe runs a program only as far as its imports. Its source stays around the script, as that decides which
// Python runs it. A missing module fails the run, as the cache would keep a success even once it is installed.
// A failure of any other kind is left for judging to report.
func (r *Reader) probe(main string) error {
	files, _ := r.Closure([]string{main}) // making a program of it has reported the fault
	content := files[main]
	imports := slices.DeleteFunc(lex.PythonImports(content), func(i lex.Import) bool {
		return !i.Outer || i.Module == "__future__" // nothing may come before that
	})
	if len(imports) == 0 || !importsUnusual(files) {
		return nil
	}
	var modules []string
	for _, imported := range imports {
		modules = append(modules, imported.Module)
	}
	script := fmt.Appendf(nil, probeScript, strings.Join(modules, " "), probeStatus)
	files[main] = slices.Concat(content[:imports[0].Offset], script, content[imports[0].Offset:])
	source := *r.programs[main]
	source.FS, source.Path, source.Entry = asFolder(main, files)
	_, err := r.Run(&source)
	failure, failed := errors.AsType[*program.GeneratorError](err)
	if !failed || failure.Usage.Exit != probeStatus+2 && failure.Usage.Exit != probeStatus+3 {
		return nil
	}
	said := strings.Split(strings.TrimSpace(failure.Usage.Stderr), "\n")
	return fmt.Errorf("%s needs a module that Python %d lacks here (%.200s); install it for that Python, without --user",
		main, failure.Usage.Exit-probeStatus, said[len(said)-1])
}

// importsUnusual reports whether the files import anything but each other and the usual modules.
func importsUnusual(files map[string][]byte) bool {
	for name, content := range files {
		for _, used := range usedBy(name, content) {
			_, isOwn := files[path.Join(path.Dir(name), used)]
			if !isOwn && !slices.Contains(usualModules, filename.Stem(used)) {
				return true
			}
		}
	}
	return false
}
