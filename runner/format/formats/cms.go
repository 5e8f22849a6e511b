package formats

import (
	"cmp"
	"encoding/json"
	"fmt"
	"path"
	"slices"
	"strings"

	"example.com/cpjudge/runner/build/lex"
	"example.com/cpjudge/runner/problem"
)

// cmsReader reads a task in the format of CMS's importer, with what task-maker adds to it.
type cmsReader struct {
	*gatherer
	task     *cmsTask
	subtasks []*subtask
	// constraints are the files that generators and validators may read.
	constraints map[string]problem.Data
}

// cmsFormat is CMS's.
var cmsFormat = aFormat{ownsPairs: true, read: readCMS, recognises: func(t *tree) bool {
	return (t.Has("task.yaml") || t.Has(taskMakerFile)) && (t.IsDir("input") || t.IsDir("gen"))
}}

func readCMS(t *tree) (_ *problem.Problem, err error) {
	r := &cmsReader{gatherer: startCMS(t, "cms")}
	if r.task, err = readCMSTask(r.gatherer, "."); err != nil {
		return nil, err
	}
	if err := t.checkUnknown(r.task.file, r.task.Others, cmsUnread, *r.task); err != nil {
		return nil, err
	}
	r.p.TimeIsGuessed = cmp.Or(r.task.Time, r.task.OldTime) == 0 && !r.p.IsOutputOnly()
	r.p.Statement = t.firstFile("statement/english.md", "statement/english.tex", "statement/statement.md",
		"statement/statement.tex", "testo/*.md", "testo/*.tex", "statement/*.tex")
	return finishCMS(r.gatherer,
		r.readJury, r.readGraders, r.readConstraints, r.readTests, r.readScoring, r.readSolutions)
}

// needsTaskMaker reports whether the task has a file that CMS cannot read. Where the two differ, that decides.
func (r *cmsReader) needsTaskMaker() bool { return r.task.file == taskMakerFile || r.Has(casesFile) }

func (r *cmsReader) readJury() (err error) {
	if found := slices.Concat(r.named("check", "controller"), r.named("cor", "controller")); len(found) > 0 {
		return unsupported(found[0], "task-maker's controllers")
	}
	if r.task.OutputOnlyCases+r.task.OptionalCases != "" {
		return unsupported(r.task.file, "tasks that take both a program and outputs (BatchAndOutput)")
	}
	var manager *problem.Source
	if !r.p.IsOutputOnly() {
		if manager, err = r.find("check/manager", "cor/manager"); err != nil {
			return err
		}
	}
	if manager == nil {
		checker, err := r.find("check/checker", "cor/correttore")
		if checker != nil {
			r.p.Checker = problem.Checker{Program: checker}
		}
		return err
	}
	if !slices.Contains([]keyword{"", "std_io", "fifo_io"}, r.task.UserIO) {
		return fmt.Errorf("%s: user_io must be std_io or fifo_io", r.task.file)
	}
	fifos := r.task.UserIO == "fifo_io" || r.task.UserIO == "" && (len(r.graders(true)) > 0 || r.needsTaskMaker())
	r.p.Kind = problem.Communication{Manager: manager, Processes: r.task.Processes, FIFOs: fifos}
	return nil
}

// graders returns the sources that call a submission: stubs if there is a manager and it has any.
func (r *cmsReader) graders(hasManager bool) []string {
	found := r.named("sol", "grader")
	if stubs := r.named("sol", "stub"); len(stubs) > 0 && (hasManager || len(found) == 0) {
		found = stubs
	}
	return slices.DeleteFunc(found, func(name string) bool { return !isCode(name) })
}

func isPascalLibrary(name string) bool { return strings.HasSuffix(name, "lib.pas") }

func (r *cmsReader) readGraders() error {
	graders := r.graders(r.p.Talks())
	items, err := r.List("sol")
	for _, it := range items {
		if len(graders) > 0 && (slices.Contains(graders, it.Path) || lex.IsHeader(it.Path) || isPascalLibrary(it.Path)) {
			r.addGraderFile("", it.Name(), problem.File(r.FS, it.Path))
		}
	}
	addModuleName(r.p, cmp.Or(r.task.Name, r.task.OldName, "solution"))
	return err
}

// readConstraints supplies the Python modules that task-maker makes of gen/constraints.yaml.
func (r *cmsReader) readConstraints() error {
	for _, name := range []string{"gen/limiti.yaml", "gen/constraints.yaml"} {
		if !r.Has(name) {
			continue
		}
		var values map[string]any
		if _, err := r.yaml(name, &values); err != nil {
			return err
		}
		encoded, err := json.Marshal(values)
		if err != nil {
			return fmt.Errorf("%s: every key must be a name", name)
		}
		for _, module := range []string{"gen/limiti.py", "gen/constraints.py"} {
			if !r.Has(module) {
				r.written[module] = fmt.Appendf(nil, "globals().update(__import__(\"json\").loads(%+q))\n", encoded)
			}
		}
		if r.constraints == nil {
			r.constraints = map[string]problem.Data{}
		}
		r.constraints[path.Base(name)] = problem.File(r.FS, name).Normalised()
	}
	return nil
}
