package native

import (
	"strings"

	"example.com/cpjudge/runner/problem"
)

// readGenerators names each program in the folder of generators.
func (l *loader) readGenerators() error {
	dir := l.home + "/generators"
	if named := l.spec.Generators; named != nil {
		if info, err := l.files.Require(*named); err != nil {
			return l.blame("generators", err)
		} else if !info.IsDir() {
			return l.key("generators").Errorf("%q is a file; name the folder that holds it", *named)
		}
		dir = *named
	}
	folder := l.files.sub(dir)
	files, err := folder.Names(".")
	if err != nil {
		return l.blame("generators", err)
	}
	filesOf := map[string][]string{}
	for _, file := range files {
		if name := folder.programName(file); name != "" {
			filesOf[strings.ToLower(name)] = append(filesOf[strings.ToLower(name)], file)
		}
	}
	l.p.Generators = map[string]*problem.Source{}
	for _, namesakes := range filesOf {
		for _, file := range namesakes {
			name := file // tree.c and tree.py need their extensions
			if len(namesakes) == 1 {
				name = folder.programName(file)
			}
			l.p.Generators[name] = folder.source(file)
		}
	}
	return nil
}
