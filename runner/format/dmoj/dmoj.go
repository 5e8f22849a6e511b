// Package dmoj reads the problems of DMOJ, and of its fork VNOJ.
package dmoj

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"example.com/cpjudge/runner/files/confine"
	"example.com/cpjudge/runner/format/read"
	"example.com/cpjudge/runner/problem"
)

const configFile = "init.yml"

// caseKeys are those that a case inherits from its batch, and that from the top of init.yml.
type caseKeys struct {
	In, Out            string
	Points             read.Worth
	Checker, Generator yaml.Node
	GeneratorArgs      pythonWords  `yaml:"generator_args"`
	GeneratorIn        string       `yaml:"generator_in"`
	Binary             read.Boolean `yaml:"binary_data"`
	OutputLimit        int64        `yaml:"output_limit_length"`
	Dependencies       []int
}

// unreadKeys are the keys that have no bearing on a verdict here.
const unreadKeys = "output_prefix_length wall_time_factor short_circuit meta"

type config struct {
	caseKeys `yaml:",inline"`

	Archive     string
	Tests       yaml.Node `yaml:"test_cases"`
	Pretests    yaml.Node `yaml:"pretest_test_cases"`
	Interactive *programConfig
	Unbuffered  read.Boolean
	Symlinks    map[string]string
	FileIO      struct{ Input, Output string } `yaml:"file_io"`
	Hints       read.Words
	Others      map[string]yaml.Node `yaml:",inline"`
}

// reader reads a problem of DMOJ.
type reader struct {
	*read.Reader
	config  config
	archive fs.FS // nil if there is none

	subtasks []*read.Subtask
	batches  []*read.Subtask // as dependencies count them, from 1 and with those of the pretests
	gate     *read.Subtask   // the last that is worth nothing: if it fails, DMOJ judges no further
	names    read.Namer
	checker  string // what the cases so far are checked by, but for its arguments

	adjustments map[string]string // by source: how it is built
}

// Format is DMOJ's.
var Format = read.Format{OwnsPairs: true, Read: readProblem, Recognises: func(t *read.Tree) bool {
	return t.Has(configFile)
}}

func readProblem(t *read.Tree) (*problem.Problem, error) {
	p := &problem.Problem{
		Format: "dmoj", Protocol: "dmoj", Checker: problem.Checker{Name: "dmoj"},
		Limits: read.DefaultLimits, TimeIsGuessed: true, // the site's database holds the limits
	}
	r := &reader{Reader: read.NewReader(t, p), names: read.Namer{}, adjustments: map[string]string{}}
	r.config.Points, r.config.OutputLimit = 1, 24<<20
	if _, err := t.YAML(configFile, &r.config); err != nil {
		return nil, err
	}
	err := read.Steps(r.readSettings, r.readFiles, r.readArchive, r.readInteractor, r.readTests)
	if errors.Is(err, read.ErrUnsupported) {
		return nil, err
	} else if err != nil {
		return nil, read.YAMLError(configFile, err)
	}
	return r.Finish()
}

// graderKeys are the keys that choose another way of judging. The last two are those of the fork VNOJ.
const graderKeys = "custom_judge signature_grader communication output_only"

// checkKeys refuses those, and the keys that hold Python for DMOJ itself to run. It checks the unknown ones.
func (r *reader) checkKeys(others map[string]yaml.Node) error {
	for _, key := range slices.Sorted(maps.Keys(others)) {
		switch {
		case slices.Contains(strings.Fields(graderKeys), key):
			return read.Unsupported(configFile, "%s", key)
		case strings.HasSuffix(key, "+"):
			return read.Unsupported(configFile, "the key %.40q, whose value is Python", key)
		}
	}
	return r.CheckUnknown(configFile, others, unreadKeys, config{}, testConfig{})
}

func (r *reader) readSettings() error {
	c := r.config
	if err := r.checkKeys(c.Others); err != nil {
		return err
	}
	if slices.Contains(c.Hints, "nobigmath") {
		names := []string{"BigInteger", "BigDecimal"}
		r.P.BannedNames = map[string][]string{"java": names, "kotlin": names}
	}
	if c.Unbuffered {
		r.unbufferSubmissions()
	}
	return nil
}

// readFiles reads the named files. Those of VNOJ's file_io replace stdin and stdout, to which links only add names.
func (r *reader) readFiles() error {
	c := r.config
	if c.FileIO.Input+c.FileIO.Output != "" && c.Interactive == nil {
		if len(c.Symlinks) > 0 {
			return read.Unsupported(configFile, "symlinks beside file_io")
		}
		err := r.NameFiles("file_io", c.FileIO.Input, c.FileIO.Output)
		r.RequireFiles()
		return err
	}
	var input, output string
	for _, name := range slices.Sorted(maps.Keys(c.Symlinks)) {
		switch target := c.Symlinks[name]; {
		case target == "/dev/stdin" && input == "":
			input = name
		case target == "/dev/stdout" && output == "":
			output = name
		default:
			return read.Unsupported(configFile, "the link %.40q in symlinks", name)
		}
	}
	return r.NameFiles("symlinks", input, output)
}

func (r *reader) readArchive() (err error) {
	if r.config.Archive == "" {
		return nil
	}
	name, _, err := r.File(".", r.config.Archive)
	if err == nil {
		r.archive, err = confine.OpenZip(r.FS, name, nil)
	}
	if err != nil {
		return fmt.Errorf("archive: %w", err)
	}
	return nil
}

// data returns a file from the problem's folder, or else from its archive.
func (r *reader) data(given string, binary read.Boolean) (problem.Data, error) {
	_, data, err := r.File(".", given)
	if err != nil && r.archive != nil {
		_, data, err = read.NewTree(r.archive).File(".", given)
	}
	if err != nil || binary {
		return data, err
	}
	return wholeLines(data), nil
}

// testConfig is a case or a batch.
type testConfig struct {
	caseKeys `yaml:",inline"`

	Batched []yaml.Node
	Others  map[string]yaml.Node `yaml:",inline"`
}

func (r *reader) decodeTest(n *yaml.Node, inherited caseKeys) (testConfig, error) {
	test := testConfig{caseKeys: inherited}
	if err := n.Decode(&test); err != nil {
		return test, err
	}
	return test, r.checkKeys(test.Others)
}

func (r *reader) readTests() (err error) {
	tests := r.config.Tests.Content
	if r.config.Tests.Kind != yaml.SequenceNode {
		if tests, err = r.matchTests(); err != nil {
			return err
		}
	}
	pretests := r.config.Pretests.Content
	for i, n := range slices.Concat(pretests, tests) {
		test, err := r.decodeTest(n, r.config.caseKeys)
		if err == nil {
			err = r.addTest(test, i < len(pretests))
		}
		err = cmp.Or(err, read.CheckSize(len(r.P.Cases), len(r.subtasks)))
		if errors.Is(err, read.ErrUnsupported) || err != nil && n.Line == 0 {
			return err
		} else if err != nil {
			return fmt.Errorf("the test at line %d: %w", n.Line, err)
		}
	}
	if len(r.P.Cases) == 0 {
		return errors.New("there are no test cases")
	}
	return r.SetSubtasks(r.subtasks)
}

// addTest gives a batch a subtask of its own. Single cases in a row share one, in which they score one by one.
func (r *reader) addTest(test testConfig, isPretest bool) error {
	if isPretest {
		test.Points = 0
	}
	if test.Batched != nil {
		return r.addBatch(test, isPretest)
	}
	var s *read.Subtask
	if len(r.subtasks) > 0 {
		s = r.subtasks[len(r.subtasks)-1]
	}
	if s == nil || !s.PerCase || (s.Points == 0) != (test.Points == 0) {
		s = r.startSubtask(problem.Group{Name: r.names.Name("cases"), PerCase: true}, test.Points)
	}
	s.Points = read.Rounded(s.Points + float64(test.Points))
	return r.readCase(test.caseKeys, s, new(float64(test.Points)))
}

func (r *reader) startSubtask(group problem.Group, points read.Worth) *read.Subtask {
	s := &read.Subtask{Group: group}
	if r.gate != nil {
		s.Needs = append(s.Needs, r.gate.Name)
	}
	if points == 0 {
		r.gate = s
	}
	r.subtasks = append(r.subtasks, s)
	return s
}

func (r *reader) addBatch(batch testConfig, isPretest bool) error {
	name := fmt.Sprint("batch", len(r.batches)+1)
	if isPretest {
		name = r.names.Name("pretests")
	}
	s := r.startSubtask(problem.Group{Name: name, Points: float64(batch.Points)}, batch.Points)
	for _, number := range batch.Dependencies {
		if number < 1 || number > len(r.batches) {
			return fmt.Errorf("the dependency %d is no earlier batch", number)
		} else if need := r.batches[number-1].Name; !slices.Contains(s.Needs, need) {
			s.Needs = append(s.Needs, need)
		}
	}
	r.batches = append(r.batches, s)
	for i := range batch.Batched {
		test, err := r.decodeTest(&batch.Batched[i], batch.caseKeys)
		var points *float64
		switch {
		case err != nil:
			return err
		case test.Batched != nil:
			return errors.New("a batch cannot hold another")
		case test.Points != batch.Points && !isPretest:
			points = new(float64(test.Points))
		}
		if err := r.readCase(test.caseKeys, s, points); err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) readCase(keys caseKeys, s *read.Subtask, points *float64) (err error) {
	c := problem.Case{Points: points, Raw: bool(keys.Binary), Input: problem.Text(""), Answer: problem.Text("")}
	c.Name = r.names.Name(cmp.Or(strings.TrimSuffix(keys.In, ".in"), fmt.Sprint("case", len(r.P.Cases)+1)))
	if isGiven(&keys.Generator) && (keys.In == "" || keys.Out == "") {
		if err := r.readGenerator(&c, keys); err != nil {
			return err
		}
	}
	if keys.In != "" {
		if c.Input, err = r.data(keys.In, keys.Binary); err != nil {
			return err
		}
	}
	if keys.Out != "" {
		if c.Answer, err = r.data(keys.Out, keys.Binary); err != nil {
			return err
		}
	}
	if err := cmp.Or(r.readOutputLimit(keys.OutputLimit), r.readChecker(&c, &keys.Checker)); err != nil {
		return err
	}
	if keys.Out == "" && c.Generation == nil && r.P.NeedsAnswers() {
		c.Answer = nil // an empty one would fail every right output
	}
	r.AddCase(s, c)
	return nil
}

// readOutputLimit sets the problem's limit from the first case's.
func (r *reader) readOutputLimit(limit int64) error {
	limit = min(limit, 1<<30)
	switch {
	case limit < 1:
		return errors.New("output_limit_length must be a number of bytes")
	case len(r.P.Cases) > 0 && limit != r.P.Limits.Output:
		return read.Unsupported(configFile, "cases with different values of output_limit_length")
	}
	r.P.Limits.Output = limit
	return nil
}

func isGiven(n *yaml.Node) bool { return n.Kind != 0 && n.ShortTag() != "!!null" }
