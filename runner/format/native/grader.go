package native

import (
	"fmt"
	"path"
	"strings"

	"example.com/cpjudge/runner/problem"
)

// readGrader reads the files in the grader's folder. Each folder inside may hold one language's own.
func (l *loader) readGrader() error {
	if l.spec.Grader == nil {
		return nil
	}
	dir := l.files.sub(*l.spec.Grader)
	if info, err := l.files.Require(*l.spec.Grader); err != nil {
		return l.blame("grader", err)
	} else if !info.IsDir() {
		return l.key("grader").Errorf("%q is a file; name the folder that holds it", *l.spec.Grader)
	}
	l.p.Grader = map[string]map[string]problem.Data{"": {}}
	return l.blame("grader", l.addGraderFiles(dir, "."))
}

func (l *loader) addGraderFiles(dir folder, sub string) error {
	const maxFiles, maxDepth = 1000, 16
	names, err := dir.Names(sub)
	for _, name := range names {
		name = path.Join(sub, name)
		if len(l.p.Grader[""]) >= maxFiles || strings.Count(name, "/") >= maxDepth {
			return fmt.Errorf("a grader may have at most %d files, %d folders deep", maxFiles, maxDepth)
		}
		if dir.HasDir(name) {
			if err := l.addGraderFiles(dir, name); err != nil {
				return err
			}
			continue
		}
		data := problem.File(dir.FS, dir.Path(name))
		l.p.Grader[""][name] = data
		if language, below, nested := strings.Cut(name, "/"); nested {
			if l.p.Grader[language] == nil {
				l.p.Grader[language] = map[string]problem.Data{}
			}
			l.p.Grader[language][below] = data
		}
	}
	return err
}
