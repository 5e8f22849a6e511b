package native

import (
	"cmp"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"example.com/cpjudge/runner/jury/protocol"
	"example.com/cpjudge/runner/problem"
)

// program returns the source that a key names, or else the one at its usual place.
func (l *loader) program(key string, named *string, usual string) (source *problem.Source, err error) {
	if named != nil {
		_, err = l.files.Require(*named)
		source = l.files.source(*named)
		mayBeScript := protocol.Named(l.p.Protocol).RunsScripts && key != "reference"
		if mayBeScript && (!l.files.Lacks(*named+"/build") || !l.files.Lacks(*named+"/run")) {
			source.Language = "script"
		}
	} else if usual != "" {
		source, err = l.files.find(usual)
	}
	return source, l.blame(key, err)
}

// programs returns those that a key lists.
func (l *loader) programs(key string, names paths) (sources []problem.Source, _ error) {
	for _, name := range names {
		source, err := l.program(key, &name, "")
		if err != nil {
			return nil, err
		}
		sources = append(sources, *source)
	}
	return sources, nil
}

func (l *loader) readPrograms() error {
	var errs [3]error
	l.p.Reference, errs[0] = l.program("reference", l.spec.Reference, "solutions/"+l.p.ID)
	l.p.Generator, errs[1] = l.program("generator", l.spec.Generator, l.home+"/generator")
	l.interactor, errs[2] = l.program("interactor", l.spec.Interactor, "")
	return cmp.Or(errs[:]...)
}

func (l *loader) readValidators() (err error) {
	if l.p.AnswerValidators, err = l.programs("answer_validator", l.spec.AnswerValidator); err != nil {
		return err
	}
	if l.spec.Validator != nil {
		l.p.Validators, err = l.programs("validator", *l.spec.Validator)
		return err
	}
	usual, err := l.program("validator", nil, l.home+"/validator")
	if usual != nil {
		l.p.Validators = []problem.Source{*usual}
	}
	return err
}

// requireFolder checks the one that a key names.
func (l *loader) requireFolder(key, name string) error {
	info, err := l.files.Require(name)
	if err == nil && !info.IsDir() {
		err = fmt.Errorf("%q is a file; name the folder that holds it", name)
	}
	return l.blame(key, err)
}

func (l *loader) readIncludes() error {
	for _, dir := range l.spec.IncludeDirs {
		sub, err := fs.Sub(l.files.FS, l.files.Path(dir))
		if err := cmp.Or(l.requireFolder("include_dirs", dir), l.blame("include_dirs", err)); err != nil {
			return err
		}
		l.p.Include = append(l.p.Include, sub)
	}
	return nil
}

// readGenerators names each program in the folder of generators.
func (l *loader) readGenerators() error {
	dir := l.home + "/generators"
	if named := l.spec.Generators; named != nil {
		if err := l.requireFolder("generators", *named); err != nil {
			return err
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

// readGrader reads the files in the grader's folder. Each folder inside may hold one language's own.
func (l *loader) readGrader() error {
	if l.spec.Grader == nil {
		return nil
	}
	if err := l.requireFolder("grader", *l.spec.Grader); err != nil {
		return err
	}
	l.p.Grader = map[string]map[string]problem.Data{"": {}}
	return l.blame("grader", l.addGraderFiles(l.files.sub(*l.spec.Grader), "."))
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
