package tps

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"path"
	"slices"
	"strings"

	"example.com/cpjudge/runner/format/cms"
	"example.com/cpjudge/runner/format/read"
	"example.com/cpjudge/runner/jury/kind"
	"example.com/cpjudge/runner/problem"
)

const configFile = "problem.json"

// config is problem.json, as authors write it and as TPS exports it for CMS.
type config struct {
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

const knownKeys = "name code title type time_limit memory_limit score_precision num_processes user_io grader_name " +
	"has_grader has_manager has_checker task_type task_type_params task_type_parameters type_params protocol_version " +
	"description score_mode feedback_level tps_web_url " +
	"cpp_enabled java_enabled pascal_enabled python_enabled go_enabled"

func (r *reader) readConfig() error {
	r.config = config{Precision: 2, GraderName: "grader"}
	c := &r.config
	var keys map[string]json.RawMessage
	if err := cmp.Or(r.JSON(configFile, c), r.JSON(configFile, &keys)); err != nil {
		return err
	}
	read.WarnUnknown(r.Tree, configFile, keys, knownKeys)
	c.Type = cmp.Or(c.Type, c.ExportedType, "Batch")
	if !r.is("Batch") && !r.is("Communication") && !r.is("OutputOnly") {
		return read.Unsupported(configFile, "the type %.40s", c.Type)
	}
	r.P.Title = cmp.Or(c.Title, c.Name)
	seconds, mebibytes := read.Number(c.Time.String()), read.Number(c.Memory.String())
	if r.exported && mebibytes > read.MaxLimit {
		mebibytes /= 1 << 20
	}
	if read.IsLimit(seconds) && read.IsLimit(mebibytes) {
		r.P.Limits.Time, r.P.Limits.Memory = read.Positive(seconds).Seconds(), read.Positive(mebibytes).Mebibytes()
	} else if !r.is("OutputOnly") {
		return fmt.Errorf("%s: give a time_limit in seconds and a memory_limit in MiB", configFile)
	}
	for _, key := range []string{"type_params", "task_type_parameters", "task_type_params"} {
		if err := r.readParameters(keys[key]); err != nil {
			return fmt.Errorf("%s: %s: %v", configFile, key, err)
		}
	}
	if !slices.Contains([]string{"", "std_io", "fifo_io"}, c.UserIO) {
		return fmt.Errorf("%s: user_io must be std_io or fifo_io", configFile)
	}
	return cms.SetPrecision(r.P, configFile, c.Precision)
}

func (r *reader) is(kind string) bool {
	return strings.EqualFold(strings.TrimSpace(r.config.Type), kind)
}

// readParameters reads the settings for CMS. They are an object, that object's text, or a list in CMS's own order.
func (r *reader) readParameters(raw json.RawMessage) error {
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
	return r.NameFiles("the files", cmp.Or(given.Input, r.P.InputFile), cmp.Or(given.Output, r.P.OutputFile))
}

func (r *reader) readJury() (err error) {
	c := &r.config
	keys := kind.Keys{OutputOnly: r.is("OutputOnly")}
	if *cmp.Or(c.HasManager, new(r.is("Communication"))) {
		if keys.Interactor, err = r.required("grader/manager", "graders/manager"); err != nil {
			return err
		}
		keys.Processes, keys.FIFOs, keys.NumbersLoneProcess = c.Processes, c.UserIO == "fifo_io", true
	}
	if err := keys.Settle(r.P); err != nil {
		return err
	}
	isThere := len(r.Named("checker", "checker")) > 0
	hasChecker := !r.is("Communication") && (!r.exported || isThere) || isThere && r.alwaysChecks()
	if *cmp.Or(c.HasChecker, &hasChecker) {
		r.P.Checker.Name = ""
		r.P.Checker.Program, err = r.required("checker/checker")
	}
	return err
}

// alwaysChecks reports whether the task carries scripts from before has_checker, which ran a checker for every type.
func (r *reader) alwaysChecks() bool {
	script, _ := r.Text("scripts/internal/problem_data.sh") // one that cannot be read shows nothing
	return script != nil && !bytes.Contains(script, []byte("has_checker"))
}

func (r *reader) required(paths ...string) (*problem.Source, error) {
	program, err := r.Find(paths...)
	if program == nil && err == nil {
		key := "has_" + path.Base(paths[0])
		err = fmt.Errorf("%s.cpp is missing; add it, or set %s to false in %s", paths[0], key, configFile)
	}
	return program, err
}
