package cms

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"strconv"
	"strings"

	"example.com/cpjudge/runner/build/lex"
	"example.com/cpjudge/runner/files/text"
	"example.com/cpjudge/runner/format/read"
	"example.com/cpjudge/runner/jury/protocol"
	"example.com/cpjudge/runner/problem"
)

// declared are programs by name: each is a path, and then the names of its arguments.
type declared map[string][]string

// usual names the program that a subtask starts with.
const usual = ""

// add declares a program. The usual one is the first, unless one is named "default".
func (d declared) add(name string, command []string) {
	d[name] = command
	if d[usual] == nil || name == "default" {
		d[usual] = command
	}
}

// validateWith gives the current subtask a validator. Judging needs none, so one that cannot run does not stop it.
func (f *genFile) validateWith(name string) error {
	s, command := f.current(), f.validators[name]
	if command == nil && name == usual {
		return nil
	} else if command == nil {
		return fmt.Errorf("no validator is named %.40q", name)
	}
	v, err := f.validator(s, command[0], command[1:])
	if len(s.Cases) > 0 && name != usual {
		err = errors.New("it is chosen after a subtask's first test")
	}
	s.Validators = []problem.Validator{v}
	if err != nil {
		f.Skip("the validator %s does not run: %v", command[0], err)
		s.Validators = nil
	}
	return nil
}

// validator returns the call for the latest subtask of a program that takes these variables as its arguments.
func (f *genFile) validator(s *read.Subtask, file string, variables []string) (v problem.Validator, err error) {
	index := len(f.subtasks) - 1
	values := map[string]string{"INPUT": protocol.ToolInput, "ST_NUM": strconv.Itoa(index + 1), "ST_NAME": s.Name}
	if f.name == casesFile { // only this file counts from 0
		values["ST_NUM"] = strconv.Itoa(index)
	}
	if len(variables) == 0 {
		variables = []string{"INPUT", "ST_NUM"}
	}
	for _, variable := range variables {
		value, known := values[strings.TrimPrefix(variable, "$")]
		if !known {
			return v, fmt.Errorf("its argument %.40q is not $INPUT, $ST_NUM or $ST_NAME", variable)
		}
		v.Args = append(v.Args, value)
	}
	if v.Program, err = f.ProgramAt(".", file); err != nil {
		return v, err
	}
	v.Files = f.constraints
	if f.mentions(v.Program.Name, "TM_") { // each run with variables needs a sandbox of its own
		v.Env = []string{fmt.Sprint("TM_SUBTASK=", index), "TM_SUBTASK_NAME=" + s.Name, "TM_TESTCASE={case}"}
	}
	return v, nil
}

// mentions reports whether a program's sources have the text, or might, as it is a compiled one.
func (f *genFile) mentions(program, text string) bool {
	files, _ := f.Closure([]string{program}) // making a program of it has reported the fault
	for name, content := range files {
		if !read.IsCode(name) || bytes.Contains(content, []byte(text)) {
			return true
		}
	}
	return false
}

// generation returns what a generator gets besides its arguments, or nil. The first tools ran it in the
// task's folder, so it may read the constraints, and the files there that its arguments or its sources name.
func (f *genFile) generation(generator *problem.Source, args []string) *problem.Generation {
	if f.common[generator] == nil {
		common := &problem.Generation{Files: f.filesAmong(f.quotedPaths(generator.Name))}
		maps.Copy(common.Files, f.constraints)
		name := cmp.Or(f.task.Name, f.task.OldName)
		if len(common.Files) > 0 && fs.ValidPath(name) && f.mentions(generator.Name, "getcwd") {
			common.Dir = name // by which it knows the task
		}
		f.common[generator] = common
	}
	how := &problem.Generation{Files: f.filesAmong(args), Dir: f.common[generator].Dir}
	maps.Copy(how.Files, f.common[generator].Files)
	if len(how.Files) == 0 {
		return nil
	}
	return how
}

func (f *genFile) filesAmong(words []string) map[string]problem.Data {
	files := map[string]problem.Data{}
	for _, word := range words {
		name := path.Clean(word)
		if info, err := fs.Stat(f.FS, name); err == nil && info.Mode().IsRegular() {
			files[name] = problem.File(f.FS, name)
		}
	}
	return files
}

// quotedPath finds the name of a file in quotes. Its folder may come apart, and its start
// may be a variable, as in join("testo", name + ".tex").
var quotedPath = text.Regexp(`(?:["']([\w./-]+)["']\s*[,/]\s*(\w+\s*\+\s*)?)?["']([\w./-]*\.\w+)["']`)

func (f *genFile) quotedPaths(program string) (paths []string) {
	files, _ := f.Closure([]string{program}) // making a program of it has reported the fault
	for name, content := range files {
		if lex.IsHeader(name) { // it may be a long library
			continue
		}
		for _, match := range quotedPath().FindAllSubmatch(content, -1) {
			folder, file := string(match[1]), string(match[3])
			paths = append(paths, folder, file, path.Join(folder, file))
			if match[2] != nil {
				paths = append(paths, f.Glob(path.Join(folder, "*"+file))...)
			}
		}
	}
	return paths
}
