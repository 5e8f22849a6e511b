package formats

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"path"
	"slices"
	"strings"

	"example.com/cpjudge/runner/jury/kind"
	"example.com/cpjudge/runner/problem"
)

const tpsFile = "problem.json"

// tpsConfig is problem.json, as authors write it and as TPS exports it for CMS.
type tpsConfig struct {
	Name, Code, Title, Type string
	Time                    json.Number `json:"time_limit"`
	Memory                  json.Number `json:"memory_limit"` // in MiB, or in an export in bytes
	Precision               int         `json:"score_precision"`
	Processes               int         `json:"num_processes"`
	UserIO                  string      `json:"user_io"`
	GraderName              string      `json:"grader_name"`
	HasGrader               *bool       `json:"has_grader"`
	HasManager              *bool       `json:"has_manager"`
	HasChecker              *bool       `json:"has_checker"`

	ExportedType string `json:"task_type"`
}

const tpsKeys = "name code title type time_limit memory_limit score_precision num_processes user_io grader_name " +
	"has_grader has_manager has_checker task_type task_type_params task_type_parameters type_params protocol_version " +
	"description score_mode feedback_level tps_web_url " +
	"cpp_enabled java_enabled pascal_enabled python_enabled go_enabled"

func (r *tpsReader) readConfig() error {
	r.config = tpsConfig{Precision: 2, GraderName: "grader"}
	c := &r.config
	var keys map[string]json.RawMessage
	if err := cmp.Or(r.json(tpsFile, c), r.json(tpsFile, &keys)); err != nil {
		return err
	}
	warnUnknown(r.tree, tpsFile, keys, tpsKeys)
	c.Type = cmp.Or(c.Type, c.ExportedType, "Batch")
	if !r.is("Batch") && !r.is("Communication") && !r.is("OutputOnly") {
		return unsupported(tpsFile, fmt.Sprintf("the type %.40s", c.Type))
	}
	r.p.Title = cmp.Or(c.Title, c.Name)
	seconds, mebibytes := number(c.Time.String()), number(c.Memory.String())
	if r.exported && mebibytes > maxLimit {
		mebibytes /= 1 << 20
	}
	if isLimit(seconds) && isLimit(mebibytes) {
		r.p.Limits.Time, r.p.Limits.Memory = positive(seconds).seconds(), positive(mebibytes).mebibytes()
	} else if !r.is("OutputOnly") {
		return fmt.Errorf("%s: give a time_limit in seconds and a memory_limit in MiB", tpsFile)
	}
	for _, key := range []string{"type_params", "task_type_parameters", "task_type_params"} {
		if err := r.readParameters(keys[key]); err != nil {
			return fmt.Errorf("%s: %s: %v", tpsFile, key, err)
		}
	}
	if !slices.Contains([]string{"", "std_io", "fifo_io"}, c.UserIO) {
		return fmt.Errorf("%s: user_io must be std_io or fifo_io", tpsFile)
	}
	return setPrecision(r.p, tpsFile, c.Precision)
}

func (r *tpsReader) is(kind string) bool {
	return strings.EqualFold(strings.TrimSpace(r.config.Type), kind)
}

// readParameters reads the settings for CMS. They are an object, that object's text, or a list in CMS's own order.
func (r *tpsReader) readParameters(raw json.RawMessage) error {
	var text string
	if json.Unmarshal(raw, &text) == nil {
		raw = []byte(text)
	}
	if len(raw) == 0 {
		return nil
	}
	var given struct {
		Processes   int    `json:"task_type_parameters_Communication_num_processes"`
		Compilation string `json:"task_type_parameters_Batch_compilation"`
		Input       string `json:"task_type_parameters_Batch_io_0_inputfile"`
		Output      string `json:"task_type_parameters_Batch_io_1_outputfile"`
	}
	var into any = &given
	var comparison string
	switch {
	case raw[0] != '[':
	case r.is("Batch"):
		into = &[]any{&given.Compilation, &[]any{&given.Input, &given.Output}, &comparison}
	case r.is("Communication"):
		into = &[]any{&given.Processes, &given.Compilation, &r.config.UserIO}
	default:
		into = &[]any{&comparison}
	}
	if json.Unmarshal(raw, into) != nil {
		return fmt.Errorf("these are not the parameters of the type %s", r.config.Type)
	}
	r.config.Processes = cmp.Or(r.config.Processes, given.Processes)
	if given.Compilation == "alone" {
		r.config.HasGrader = new(false)
	}
	if comparison != "" {
		r.config.HasChecker = new(comparison == "comparator")
	}
	return r.nameFiles("the files", cmp.Or(given.Input, r.p.InputFile), cmp.Or(given.Output, r.p.OutputFile))
}

func (r *tpsReader) readJury() (err error) {
	c := &r.config
	keys := kind.Keys{OutputOnly: r.is("OutputOnly")}
	if *cmp.Or(c.HasManager, new(r.is("Communication"))) {
		if keys.Interactor, err = r.required("grader/manager", "graders/manager"); err != nil {
			return err
		}
		keys.Processes, keys.FIFOs, keys.NumbersLoneProcess = c.Processes, c.UserIO == "fifo_io", true
	}
	if err := keys.Settle(r.p); err != nil {
		return err
	}
	isThere := len(r.named("checker", "checker")) > 0
	hasChecker := !r.is("Communication") && (!r.exported || isThere) || isThere && r.alwaysChecks()
	if *cmp.Or(c.HasChecker, &hasChecker) {
		r.p.Checker.Name = ""
		r.p.Checker.Program, err = r.required("checker/checker")
	}
	return err
}

// alwaysChecks reports whether the task carries scripts from before has_checker, which ran a checker for every type.
func (r *tpsReader) alwaysChecks() bool {
	script, _ := r.text("scripts/internal/problem_data.sh") // one that cannot be read shows nothing
	return script != nil && !bytes.Contains(script, []byte("has_checker"))
}

func (r *tpsReader) required(paths ...string) (*problem.Source, error) {
	program, err := r.find(paths...)
	if program == nil && err == nil {
		key := "has_" + path.Base(paths[0])
		err = fmt.Errorf("%s.cpp is missing; add it, or set %s to false in %s", paths[0], key, tpsFile)
	}
	return program, err
}
