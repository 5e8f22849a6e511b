package icpc

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"example.com/cpjudge/runner/format/read"
	"example.com/cpjudge/runner/problem"
)

// node is a case, or a folder under data/.
type node struct {
	name     string // the path under data/; "." for the root
	isCase   bool
	children []*node
	file     string // the folder's own testdata.yaml or test_group.yaml, if any
	settings
}

// settings are the keys of testdata.yaml, test_group.yaml and a case's YAML file.
type settings struct {
	inherited `yaml:",inline"`

	MaxScore    string     `yaml:"max_score"`
	Aggregation string     `yaml:"score_aggregation"`
	RequirePass read.Words `yaml:"require_pass"`
	Static      string     `yaml:"static_validation_score"`
	// Scoring holds the first three as drafts of 2025-09 spelt them.
	Scoring struct {
		Score, Aggregation string
		RequirePass        read.Words `yaml:"require_pass"`
	}
	Others map[string]yaml.Node `yaml:",inline"`
}

// inherited are the keys that hold for everything below, until set again.
type inherited struct {
	Args        read.Words
	InputArgs   arguments  `yaml:"input_validator_args"`
	OutputArgs  read.Words `yaml:"output_validator_args"`
	AnswerArgs  arguments  `yaml:"answer_validator_args"`
	InputFlags  arguments  `yaml:"input_validator_flags"`
	OutputFlags arguments  `yaml:"output_validator_flags"`
	grading     `yaml:",inline"`
}

// cases returns the names of the cases at or below n.
func (n *node) cases() []string {
	if n.isCase {
		return []string{n.name}
	}
	var names []string
	for _, child := range n.children {
		names = append(names, child.cases()...)
	}
	return names
}

func (n *node) child(name string) *node {
	if i := slices.IndexFunc(n.children, func(c *node) bool { return c.name == name }); i >= 0 {
		return n.children[i]
	}
	return nil
}

// selfCheckFolders says, of the folders that test the validators, which hold
// outputs and which hold valid data. Drafts named them in the plural.
var selfCheckFolders = map[string]struct{ output, valid bool }{
	"invalid_input": {}, "invalid_answer": {},
	"invalid_output": {output: true}, "valid_output": {output: true, valid: true},
}

func (r *reader) readData() error {
	r.root = &node{name: "."}
	if err := r.configureFolder(r.root); err != nil {
		return err
	}
	for _, it := range slices.DeleteFunc(r.Items("data"), isDashed) {
		name := it.Name()
		_, selfCheck := selfCheckFolders[strings.TrimSuffix(name, "s")]
		if judged := name == "sample" || name == "secret"; judged || selfCheck {
			n := &node{name: name, settings: settings{inherited: r.root.inherited}}
			if err := r.readFolder(n); err != nil {
				return err
			}
			if judged {
				r.root.children = append(r.root.children, n)
			}
		} else if it.IsDir || path.Ext(name) == ".in" {
			r.Warn("%s is left out: only data/sample/ and data/secret/ are judged", it.Path)
		}
	}
	rank := map[string]int{}
	r.root.order(rank)
	slices.SortFunc(r.P.Cases, func(a, b problem.Case) int { return cmp.Compare(rank[a.Name], rank[b.Name]) })
	r.shareCheckerArgs()
	return nil
}

func (r *reader) readFolder(n *node) error {
	if err := r.configureFolder(n); err != nil {
		return err
	}
	items := r.Items(path.Join("data", n.name))
	beside := map[string]bool{}
	for _, it := range items {
		beside[it.Path] = true
	}
	for _, it := range slices.DeleteFunc(items, isDashed) {
		ext := path.Ext(it.Path)
		base := strings.TrimSuffix(it.Path, ext)
		child := &node{name: strings.TrimPrefix(it.Path, "data/"), settings: settings{inherited: n.inherited}}
		var err error
		switch {
		case it.IsDir && (ext != ".files" || !beside[base+".in"]):
			err = r.readFolder(child)
		case ext == ".in":
			child.name, child.isCase = strings.TrimPrefix(base, "data/"), true
			err = r.readCase(child, func(ext string) bool { return beside[base+ext] })
		case ext == ".ans" && !beside[base+".in"] && !beside[base+".interaction"], strings.EqualFold(ext, ".in"):
			r.noteMissingInput(it.Path)
			continue
		case it.IsLink:
			// It may stand for a folder of cases, which must not go missing unnoticed.
			if _, err := r.Data(it.Path); err != nil && ext == "" {
				return err
			}
			continue
		default:
			continue
		}
		if err != nil {
			return err
		}
		n.children = append(n.children, child)
	}
	return nil
}

func (r *reader) configureFolder(n *node) error {
	names := []string{"test_group.yaml", "testdata.yaml"}
	if r.legacy {
		slices.Reverse(names)
	}
	for _, name := range names {
		if file := path.Join("data", n.name, name); r.Has(file) {
			n.file = file
			if err := r.configure(n, file); err != nil {
				return err
			}
			break
		}
	}
	n.override(r.config.Grading.grading)
	return n.check("problem.yaml")
}

// configure lays the keys of file over those that n inherited.
func (r *reader) configure(n *node, file string) error {
	b, err := r.Text(file)
	if err == nil {
		b, err = expand(file, b, r.config.Constants, read.MaxConfig)
	}
	if err == nil {
		_, err = r.DecodeYAML(file, b, &n.settings)
	}
	if err != nil {
		return err
	}
	const harmless = "full_feedback hint description input_visualizer_args output_visualizer_args static_validator_args"
	if err := r.CheckUnknown(file, n.Others, harmless, n.settings, r.config.Limits); err != nil {
		return err
	}
	if n.Static != "" {
		return read.Unsupported(file, "static validation")
	}
	return n.check(file)
}

// readCase adds a case or a self-check; has tells which of its files exist.
func (r *reader) readCase(n *node, has func(ext string) bool) error {
	base := "data/" + n.name
	if has(".yaml") && !r.legacy {
		if err := r.configure(n, base+".yaml"); err != nil {
			return err
		}
	}
	top, _, _ := strings.Cut(n.name, "/")
	kind, selfCheck := selfCheckFolders[strings.TrimSuffix(top, "s")]
	c := problem.Case{Name: n.name, Sample: top == "sample", Raw: true}
	if err := r.setUp(&c, n, has(".files") && !r.legacy); err != nil {
		return err
	}
	c.Input = r.required(base + ".in")
	switch {
	case selfCheck && !kind.output && !strings.HasPrefix(top, "invalid_answer"):
	case has(".ans") || kind.output:
		c.Answer = r.required(base + ".ans")
	case !r.P.HasOneOutput():
		c.Answer = problem.Text("")
	case !selfCheck:
		r.noteMissingAnswer(c)
	}
	if has(".interaction") {
		c.Dialogue = problem.File(r.FS, base+".interaction")
	}
	switch {
	case !selfCheck:
		r.P.Cases = append(r.P.Cases, c)
	case kind.output:
		check := problem.SelfCheck{Case: c, Valid: kind.valid, Output: r.required(base + ".out")}
		r.P.SelfChecks = append(r.P.SelfChecks, check)
	case c.Answer == nil || len(r.P.AnswerValidators) > 0: // or else no program here could reject it
		r.P.SelfChecks = append(r.P.SelfChecks, problem.SelfCheck{Case: c})
	}
	return nil
}

func (r *reader) required(name string) problem.Data {
	data, err := r.Data(name)
	r.Fail(err)
	return data
}

// order sorts the cases and folders below n by name, and records the cases' ranks.
func (n *node) order(rank map[string]int) {
	if n.isCase {
		rank[n.name] = len(rank)
	}
	slices.SortStableFunc(n.children, func(a, b *node) int { return cmp.Compare(a.name, b.name) })
	for _, child := range n.children {
		child.order(rank)
	}
}

func (n *node) errorf(format string, args ...any) error {
	return fmt.Errorf("%s: %s", cmp.Or(n.file, path.Join("data", n.name)), fmt.Sprintf(format, args...))
}

// maxArgs bounds the arguments of one kind, which every case below inherits.
const maxArgs = 256

// setUp gives a case the arguments and the files that go with it.
func (r *reader) setUp(c *problem.Case, n *node, hasFiles bool) error {
	c.Args, c.CheckerArgs = n.Args, slices.Concat(r.config.Flags, n.OutputArgs)
	if n.OutputArgs == nil { // there is one output validator, whatever its name
		for _, name := range slices.Sorted(maps.Keys(n.OutputFlags)) {
			c.CheckerArgs = append(c.CheckerArgs, n.OutputFlags[name]...)
		}
	}
	for _, v := range r.P.Validators {
		name := path.Base(v.Path)
		args := n.InputArgs.of(name)
		if n.InputArgs == nil {
			args = n.InputFlags.of(name)
		}
		c.ValidatorArgs = append(c.ValidatorArgs, slices.Concat(args, n.Args))
	}
	tooMany := func(args []string) bool { return len(args) > maxArgs }
	if slices.ContainsFunc(append(c.ValidatorArgs, c.Args, c.CheckerArgs), tooMany) {
		return n.errorf("a program is given more than the limit of %d arguments", maxArgs)
	}
	c.AnswerValidatorArgs = n.AnswerArgs.of("")
	if !r.legacy && !r.P.HasJury() && repeatsTolerance(c.CheckerArgs) {
		return n.errorf("output_validator_args sets a tolerance twice; keep one")
	}
	if !hasFiles {
		return nil
	}
	dir := fmt.Sprintf("data/%s.files", n.name)
	names, err := r.Files(dir)
	c.Files = map[string]problem.Data{}
	for _, name := range names {
		c.Files[strings.TrimPrefix(name, dir+"/")] = problem.File(r.FS, name)
	}
	return err
}

func repeatsTolerance(args []string) bool {
	count := map[string]int{}
	for _, arg := range args {
		count[arg]++
	}
	return count["float_tolerance"]+max(count["float_absolute_tolerance"], count["float_relative_tolerance"]) > 1
}

// shareCheckerArgs makes the last case's arguments the problem's, and leaves
// only the cases that differ with their own.
func (r *reader) shareCheckerArgs() {
	r.P.Checker.Args = r.config.Flags
	if n := len(r.P.Cases); n > 0 {
		r.P.Checker.Args = r.P.Cases[n-1].CheckerArgs
	}
	share := func(c *problem.Case) {
		c.CheckerArgs = append([]string{}, c.CheckerArgs...)
		if slices.Equal(c.CheckerArgs, r.P.Checker.Args) {
			c.CheckerArgs = nil
		}
	}
	for i := range r.P.Cases {
		share(&r.P.Cases[i])
	}
	for i := range r.P.SelfChecks {
		share(&r.P.SelfChecks[i].Case)
	}
}
