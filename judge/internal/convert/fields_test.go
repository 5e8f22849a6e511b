package convert

import (
	"errors"
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/jury/kind"
	"example.com/cpjudge/runner/problem"
)

// fate is what a conversion does with a problem in which a field is set.
type fate string

const (
	kept    fate = "kept"
	lost    fate = "lost"    // it needs --lossy
	refused fate = "refused" // even with that
)

// harmless fields decide no verdict and no score, or do so only through data that a conversion makes and stores.
const harmless = `Problem.ID Problem.Title Problem.Letter Problem.URL Problem.Dir Problem.Statement Problem.Validators
	Problem.AnswerValidators Problem.Reference Problem.Explain Problem.Generator Problem.MaxSize Problem.Generators
	Problem.Inferred Problem.InputFormat Problem.Constraints Problem.Submissions Problem.SelfChecks
		Problem.Calibration Problem.Warnings
	Problem.Skipped Problem.SubmissionRules Problem.InputRules Case.Name Case.AnswerMayBeOutput Case.Generate Case.Dialogue Case.ValidatorArgs
	Case.AnswerValidatorArgs Case.Generator Case.GeneratorName Case.GeneratedFiles Case.Generation Case.Hashes
	Group.Validators Group.InputFormat Group.Constraints`

// judgedElsewhere are the fields whose conversion is tested by judging, in this package's other tests and in scripts.
const judgedElsewhere = `Problem.Cases Problem.Checker Problem.Groups Problem.Format Case.DescribedBy
	Problem.GraderIsLibrary Case.Input Case.Raw Case.Sample Case.Group Case.AlsoIn Case.OtherAnswers Group.Name
	Group.Points Group.PerCase Group.Needs Group.ScorerArgs Checker.Program Checker.FreeOrder`

type change func(p *problem.Problem)

type fieldTest struct {
	field              string
	imported, exported fate
	set                change
}

func fieldTests() []fieldTest {
	type P = *problem.Problem
	folder := fstest.MapFS{"a.c": {Data: []byte(`int main(void) { puts("points 1"); }`)}, "lib.h": {}}
	program := &problem.Source{FS: folder, Path: "a.c", Name: "a.c"}
	checked := func(p P) { p.Checker = problem.Checker{Program: program} }
	managed := func(p P, kind problem.Communication) {
		kind.Manager = program
		p.Protocol, p.Kind = "cms", kind
	}
	file := map[string]problem.Data{"grader.c": problem.Text("\n")}
	return []fieldTest{
		{"Problem.Limits", kept, lost, func(p P) { p.Limits.Wall = time.Minute }},
		{"Problem.Limits", kept, lost, func(p P) { p.Limits.Memory++ }},
		{"Problem.TimeIsGuessed", refused, refused, func(p P) { p.TimeIsGuessed = true }},
		{"Problem.Incomplete", refused, refused, func(p P) { p.Incomplete = "no secret cases" }},
		{"Problem.Gaps", refused, refused, func(p P) { p.Gaps = []problem.Gap{{Reason: "a rule"}} }},
		{"Problem.Answers", kept, refused, func(p P) { p.Answers = problem.SeveralAnswers }},
		{"Problem.Answers", kept, refused, func(p P) { p.Answers = problem.Near }},
		{"Problem.Rates", kept, lost, func(p P) { p.Rates = map[string]problem.Rate{"c": {Time: 2, Memory: 1.5}} }},
		{"Problem.Points", kept, lost, func(p P) { p.Points, p.Scoring = 20, problem.PassFail }},
		{"Problem.Points", kept, kept, func(p P) { p.Points, p.Scoring = 20, problem.Points }},
		{"Problem.CodeLimit", kept, lost, func(p P) { p.CodeLimit = 1024 }},
		{"Problem.StderrIsOutput", kept, lost, func(p P) { p.StderrIsOutput = true }},
		{"Problem.InputFile", kept, lost, func(p P) { p.InputFile = "in" }},
		{"Problem.OutputFile", kept, lost, func(p P) { p.OutputFile = "out" }},
		{"Problem.RequireFiles", kept, lost, func(p P) {
			p.InputFile, p.OutputFile, p.RequireFiles = "in", "out", true
		}},
		{"Problem.RequireFiles", lost, lost, func(p P) { p.OutputFile, p.RequireFiles = "out", true }},
		{"Problem.Protocol", kept, refused, func(p P) { checked(p); p.Protocol = "lemon" }},
		{"Problem.JuryLimits", kept, kept, func(p P) {
			p.JuryLimits = problem.Limits{Time: time.Minute, Memory: 1 << 32}
		}},
		{"Problem.Function", kept, lost, func(p P) { p.Function = must(problem.ParseSignature("f(n int) int")) }},
		{"Problem.Kind", kept, refused, func(p P) { checked(p); p.Kind = problem.MultiPass{Passes: 2, RunsEveryPass: true} }},
		{"Problem.Kind", kept, refused, func(p P) {
			p.Kind = problem.MultiPass{Passes: 2, RunsEveryPass: true, Interactor: program, InteractivePasses: 1}
		}},
		{"Problem.Kind", kept, refused, func(p P) { managed(p, problem.Communication{Processes: 2}) }},
		{"Problem.Kind", kept, refused, func(p P) { managed(p, problem.Communication{FIFOs: true}) }},
		{"Problem.Kind", kept, refused, func(p P) { managed(p, problem.Communication{NumbersLoneProcess: true}) }},
		{"Problem.Kind", kept, refused, func(p P) { p.Kind = problem.OutputOnly{} }},
		{"Problem.Grader", kept, lost, func(p P) { p.Grader = map[string]map[string]problem.Data{"": file} }},
		{"Problem.AllowedLanguages", kept, lost, func(p P) { p.AllowedLanguages = []string{"c"} }},
		{"Problem.BannedNames", lost, lost, func(p P) { p.BannedNames = map[string][]string{"java": {"BigInteger"}} }},
		{"Problem.NoFileWriting", kept, lost, func(p P) { p.NoFileWriting = true }},
		{"Problem.Defines", kept, lost, func(p P) { p.Defines = []string{"EVAL"} }},
		{"Problem.OnlyDefines", kept, lost, func(p P) { p.OnlyDefines = true }},
		{"Problem.Standards", kept, lost, func(p P) { p.Standards = map[string]string{"cpp": "14"} }},
		{"Problem.Scoring", kept, lost, func(p P) { p.Scoring = problem.Golf }},
		{"Problem.Scoring", kept, refused, func(p P) { checked(p); p.Scoring = problem.Maximize }},
		{"Problem.CheckerPoints", kept, lost, func(p P) { checked(p); p.CheckerPoints = problem.Percent }},
		{"Problem.CapPoints", kept, lost, func(p P) { checked(p); p.CapPoints = true }},
		{"Problem.ScorePrecision", kept, lost, func(p P) { p.ScorePrecision = new(0) }},
		{"Problem.ScorePrecision", kept, kept, func(p P) { p.ScorePrecision = new(1) }},
		{"Problem.ScoreTree", lost, lost, func(p P) { p.ScoreTree = &problem.ScoreTree{Max: 5, Aggregate: problem.ByVerdict} }},
		{"Problem.Include", kept, lost, func(p P) { p.Include = append(p.Include, folder) }},
		{"Problem.Languages", lost, lost, func(p P) { p.Languages = problem.Text("language.c.time_factor = 2") }},
		{"Case.Answer", lost, lost, func(p P) { p.Cases[0].Answer = nil }},
		{"Case.Points", kept, kept, func(p P) { p.Cases[0].Points = new(1.0) }},
		{"Case.Args", lost, lost, func(p P) { p.Cases[0].Args = []string{"a"} }},
		{"Case.Files", lost, lost, func(p P) { p.Cases[0].Files = file }},
		{"Case.CheckerArgs", kept, lost, func(p P) {
			p.Checker.Name, p.Cases[0].CheckerArgs = "icpc", []string{"case_sensitive"}
		}},
		{"Case.CheckerOnlyArgs", lost, lost, func(p P) {
			p.Kind, p.Cases[0].CheckerOnlyArgs = problem.Interactive{Interactor: program}, []string{"a"}
		}},
		{"Case.Limits", kept, lost, func(p P) { p.Cases[0].Limits = &problem.Limits{Time: time.Minute} }},
		{"Case.Limits", kept, kept, func(p P) { p.Cases[0].Limits = &problem.Limits{Time: p.Limits.Time} }},
		{"Group.Aggregate", kept, kept, func(p P) { p.Groups[0].Aggregate = problem.Max }},
		{"Group.Scorer", kept, lost, func(p P) { p.Groups[0].Scorer = program }},
		{"Checker.Name", kept, lost, func(p P) { p.Checker.Name = "trimmed" }},
		{"Checker.Name", kept, kept, func(p P) { p.Checker.Name = "rcmp6" }},
		{"Checker.Args", kept, kept, func(p P) {
			p.Checker = problem.Checker{Name: "icpc", Args: []string{"case_sensitive"}}
		}},
		{"Checker.Tolerance", kept, kept, func(p P) { p.Checker.Tolerance = 0.5 }},
		{"Checker.IgnoreCase", kept, kept, func(p P) { p.Checker.IgnoreCase = true }},
	}
}

func plainProblem() *problem.Problem {
	p := &problem.Problem{
		ID: "p", Title: "P", Format: problem.Native,
		Protocol: "testlib", Scoring: problem.Points, Checker: problem.Checker{Name: "tokens"},
		Limits: problem.Limits{Time: time.Second, Memory: 1 << 28, Output: 1 << 20},
		Groups: []problem.Group{{Name: "g", Points: 5, PerCase: true}},
	}
	for _, name := range []string{"1", "2"} {
		text := problem.Text(name + "\n")
		p.Cases = append(p.Cases, problem.Case{Name: name, Group: "g", Input: text, Answer: text})
	}
	return p
}

func fateOf(strict, lossy error) fate {
	if _, isLoss := errors.AsType[*LossError](strict); isLoss && lossy == nil {
		return lost
	} else if strict != nil {
		return refused
	}
	return kept
}

// fieldOf returns a field of the problem, of its checker, or of its first case or group.
func fieldOf(p *problem.Problem, name string) reflect.Value {
	if name == "Problem.Kind" { // its interactor is a copy afterwards
		keys := kind.KeysOf(p.Kind)
		keys.Interactor = nil
		return reflect.ValueOf(fmt.Sprint(keys, p.Talks()))
	}
	owner, field, _ := strings.Cut(name, ".")
	owners := map[string]any{"Problem": *p, "Case": p.Cases[0], "Group": p.Groups[0], "Checker": p.Checker}
	return reflect.ValueOf(owners[owner]).FieldByName(field)
}

func TestEachFieldIsKeptOrRefused(t *testing.T) {
	r := must(runner.New(runner.Options{CacheDir: t.TempDir()}))
	defer r.Close()
	// These hold files, which are copies afterwards.
	holdsFiles := []string{"Problem.Grader", "Problem.Include", "Group.Scorer"}
	for _, test := range fieldTests() {
		p, root := plainProblem(), t.TempDir()
		test.set(p)
		got := fateOf(CheckExport(r.Load(p), ExportOptions{}), CheckExport(r.Load(p), ExportOptions{Lossy: true}))
		if got != test.exported {
			t.Errorf("in an export, %s is %s, not %s", test.field, got, test.exported)
		}
		result, err := Import(t.Context(), r.Load(p), root, "p", false)
		if got := fateOf(err, OpenSet(root).Check(r.Load(p), true)); got != test.imported {
			t.Errorf("in an import, %s is %s, not %s: %v", test.field, got, test.imported, err)
		} else if got != kept && len(must(os.ReadDir(root))) > 0 {
			t.Errorf("the refusal of %s left files behind", test.field)
		} else if got == kept {
			before, after := fieldOf(p, test.field), fieldOf(must(runner.Open(result.Path, nil)), test.field)
			isSame := reflect.DeepEqual(before.Interface(), after.Interface())
			if after.IsZero() || !isSame && !slices.Contains(holdsFiles, test.field) {
				t.Errorf("%s was %v, and is %v after an import", test.field, before, after)
			}
		}
	}
}

func TestCasesInNoGroupStillAllowMarks(t *testing.T) {
	p := plainProblem()
	p.Cases[1].Group = ""
	imported := must(runner.Open(must(Import(t.Context(), new(runner.Runner).Load(p), t.TempDir(), "p", false)).Path, nil))
	score := problem.NewEvaluator(imported).Score([]problem.Outcome{{Case: "1", Verdict: "AC"}, {Case: "2", Verdict: "WA"}}, nil)
	if gap := imported.Unfit(); gap != nil || score.Points != 5 {
		t.Errorf("it scores %g, and lacks %v", score.Points, gap)
	}
}

// A new field must be carried by both conversions, or be named among their losses.
func TestEveryFieldIsClassified(t *testing.T) {
	known := strings.Fields(harmless + " " + judgedElsewhere)
	for _, test := range fieldTests() {
		known = append(known, test.field)
	}
	for _, owner := range []any{problem.Problem{}, problem.Case{}, problem.Group{}, problem.Checker{}} {
		typ := reflect.TypeOf(owner)
		for _, field := range reflect.VisibleFields(typ) {
			if name := typ.Name() + "." + field.Name; !slices.Contains(known, name) {
				t.Errorf("nothing says what import and export do with %s; add it to fieldTests, or to harmless", name)
			}
		}
	}
}
