// Package problem is a problem as plain data, whatever format it was read from, and the rules of its score.
// It runs nothing and writes nothing.
package problem

import (
	"fmt"
	"io/fs"
	"slices"
	"time"
)

// Problem is what a format's reader found, with defaults applied and paths checked.
// Once the reader has returned it nobody changes it: whoever needs another makes a copy.
type Problem struct {
	ID, Title string
	Letter    string // its label in a contest, such as "A", if it has one
	URL       string // the problem's page on a contest site, if it has one
	// Dir is the folder on disk that holds problems.toml, the package or the
	// pairs. It is empty for a bundled or zipped problem.
	Dir       string
	Format    Format
	Statement Data // nil if there is none

	Kind   Kind // nil is Batch
	Limits Limits
	// TimeIsGuessed means that the format keeps the time limit elsewhere, so that Limits has only a stand-in.
	TimeIsGuessed bool
	Calibration   Calibration
	Function      *Signature
	SubmissionRules

	Checker Checker
	// Answers, if set, means that an output may be right though a built-in checker finds that it differs.
	Answers Answers
	// Protocol names the way that the checker, interactor and validators are called. The default is "testlib".
	Protocol string
	// JuryLimits raises the time and the memory that the checker, interactor and validators get.
	JuryLimits Limits
	Reference  *Source
	// Explain holds the arguments that make the reference print a walk-through.
	Explain []string
	InputRules

	Scoring Scoring
	// Points, if set, is what the whole problem is worth. See [Problem.FullScore].
	Points float64
	// CheckerPoints is the unit of a number that the checker gives. The default is [Share].
	CheckerPoints Unit
	// CapPoints takes a number outside that unit's range for its nearer end, where it would be JE.
	CapPoints bool
	// ScorePrecision, if set, is the number of decimal places that scores are rounded to.
	ScorePrecision *int
	Groups         []Group
	// ScoreTree, if set, overrides Groups, which only approximate it. See [Problem.Tree].
	ScoreTree *ScoreTree

	Cases       []Case
	Submissions []Submission
	SelfChecks  []SelfCheck

	// Include holds the folders searched for C and C++ headers.
	Include []fs.FS
	// Languages is a TOML file whose [language.NAME] tables override the
	// built-in ones; nil if there is none.
	Languages Data

	Warnings []Warning // untidiness whose meaning was clear
	Skipped  []string  // parts that are not supported, and so never count as passed
	// Incomplete says which cases are missing and how to make them, if any are.
	Incomplete string
	// Gaps are the other things that its reader found lacking; see [Problem.Unfit].
	Gaps []Gap
}

// Warning tells of untidiness in a problem's files.
type Warning struct {
	Message string
	// Topic is the same for warnings that say one thing of different files, so that they can be told together.
	Topic string
}

// Warningf makes a warning whose topic is its format.
func Warningf(format string, args ...any) Warning {
	return Warning{Message: fmt.Sprintf(format, args...), Topic: format}
}

func (w Warning) String() string { return w.Message }

// SubmissionRules say how a submission is built, and what it may do.
type SubmissionRules struct {
	// Rates multiply the limits, by language.
	Rates map[string]Rate
	// CodeLimit, if set, is the most bytes that a submission may have.
	CodeLimit int64
	// StderrIsOutput counts what it writes to stderr towards the output limit.
	StderrIsOutput bool
	// InputFile and OutputFile name the files that it may use in place of stdin and stdout.
	InputFile, OutputFile string
	// RequireFiles means that it must use them: its stdin is empty, and its stdout does not count.
	RequireFiles bool
	// NoFileWriting keeps it from making or changing any file but its OutputFile.
	NoFileWriting bool
	// Grader holds the files that are built with each submission, by language
	// and then by name. Those under "" serve a language that has none of its own.
	Grader map[string]map[string]Data
	// GraderIsLibrary means that a source of it named grader or stub is only called, and does not start the program.
	GraderIsLibrary bool
	// AllowedLanguages, unless it is empty, lists those that a submission may be in.
	AllowedLanguages []string
	// BannedNames are, by language, what a submission may not use as it runs. A source that has one gets JE.
	BannedNames map[string][]string
	// Defines are the macros, such as EVAL, that programs in C, C++ and Pascal are built with.
	Defines []string
	// OnlyDefines leaves out the macro ONLINE_JUDGE, which programs otherwise get too.
	OnlyDefines bool
	// Standards are the versions to try first, by language, such as "14" for "cpp".
	Standards map[string]string
}

// InputRules say which inputs are valid, and how new ones are made.
type InputRules struct {
	// InputFormat is the layout of an input, unless a function gives that. Constraints are the rules for its values.
	// They validate every case and, where there is no Generator, stand in for it.
	InputFormat string
	Constraints []string
	// Inferred is set if nobody wrote those two. They then only make new inputs, and validate nothing.
	Inferred   *Inferred
	Validators []Source
	// AnswerValidators check each answer. They get it on stdin, and the path of the input as an argument.
	AnswerValidators []Source
	Generator        *Source // called as: generator SEED SIZE
	MaxSize          int     // the largest SIZE; 0 if not stated
	// Generators are further ones, which a case chooses by name.
	Generators map[string]*Source
}

// Format names what a problem was read from.
type Format string

// The formats that are treated apart. Each other tool's has its name in its own reader.
const (
	Native   Format = "native"
	Plain    Format = "plain"     // pairs of files
	Examples Format = "examples"  // text from LeetCode
	Page     Format = "statement" // that of a whole program
)

// IsPackage reports whether the format is another tool's, whose cases the user did not write.
func (f Format) IsPackage() bool { return f != Native && f != Plain && f != Examples && f != Page }

// Limits bound one run of a program.
type Limits struct {
	// Time is CPU time. Zero means that the format derives it from the
	// accepted submissions.
	Time time.Duration
	// Wall is elapsed time. Zero means twice Time plus one second.
	Wall           time.Duration
	Memory, Output int64 // bytes
}

// Rate multiplies a language's limits. Zero leaves one as it is.
type Rate struct{ Time, Memory float64 }

// Checker says how an output is compared with the answer.
type Checker struct {
	// Name is "tokens", "lines", "exact" or "icpc" (that format's default
	// validator). It is empty when Program is set.
	Name    string
	Program *Source
	// Args are the flags of "icpc", or further arguments for Program and for
	// the interactor.
	Args       []string
	Tolerance  float64 // absolute or relative; 0 means none
	IgnoreCase bool
	// FreeOrder is the number of levels of a function's result, from the
	// outside in, whose order does not matter.
	FreeOrder int
}

// HasFlags reports whether it is a built-in checker that reads Args.
func (c Checker) HasFlags() bool { return c.Name == "icpc" || c.Name == "dmoj" || c.Name == "trimmed" }

// Answers says what else is right, besides a case's answer.
type Answers string

// The values, besides "" for nothing else.
const (
	Near           Answers = "near"      // the same but for letter case, or an error in real numbers
	AnyOrder       Answers = "any-order" // the same values in some other orders
	SeveralAnswers Answers = "several"
)

// Source names a program: one file, or a folder built together.
type Source struct {
	FS   fs.FS
	Path string // of the file or folder in FS
	Name string // as shown to the user
	// Language overrides the one implied by the file extension.
	Language string
	// Entry names a folder's main file or class, where it is not the usual one.
	Entry string
	// Standard, if set, is the version of the language to try first, such as "17" for C++.
	Standard string
	// Encoding, if set, names that of the files which are not UTF-8, such as "gbk". They are built as UTF-8.
	Encoding string
	// OwnPath, if set, marks the user's own source, and is its absolute path. It then
	// finds the headers, modules and crates that it would if they built it by hand.
	OwnPath string
	// IsBundle marks a source that must do without any folder of headers.
	IsBundle bool
}

// Submission is a solution that the problem's author keeps as a test of the
// problem.
type Submission struct {
	Source Source
	Label  string // the author's word for what is expected, such as "wrong_answer"
	// Want is the verdict that Label stands for; empty if there is no single one.
	Want     Verdict
	Expected Expectations
}

// SelfCheck is an input or an output that the author declared valid or invalid, to test the validators.
type SelfCheck struct {
	Case   Case
	Output Data // nil when it is the case itself that is in question
	Valid  bool
}

// Calibration relates the time limit to the author's submissions. Zero values ask for nothing.
type Calibration struct {
	// A derived limit is Factor times the slowest timed run, rounded up to a multiple of Step.
	Factor float64
	Step   time.Duration
	// Margin is the factor by which a submission that is too slow should exceed the limit.
	Margin float64
}

// NeedsAnswers reports whether a case with no answer is left unjudged.
func (p *Problem) NeedsAnswers() bool {
	switch {
	case p.Talks(), p.Scoring.Optimises():
		return false
	case p.Checker.Program == nil:
		return true
	}
	// Beside pairs that have answers, an input with none is only there to be run.
	return p.Format == Plain && slices.ContainsFunc(p.Cases, func(c Case) bool { return c.Answer != nil })
}

// JudgesAlone reports whether a checker or an interactor needs no answer.
// A checker may read one if the cases have them, or the reference makes them.
func (p *Problem) JudgesAlone() bool {
	hasAnswers := slices.ContainsFunc(p.Cases, func(c Case) bool { return c.Answer != nil })
	return !p.NeedsAnswers() && !p.MakesAnswers() && (!hasAnswers || p.Talks())
}

// MakesAnswers reports whether the reference gives the answer of a case that stores none.
func (p *Problem) MakesAnswers() bool {
	// Where the checker chooses which pass is the last, it needs the answer before there is one.
	if passes, ok := p.Kind.(MultiPass); ok && !passes.RunsEveryPass {
		return false
	}
	return p.Reference != nil && (!p.Talks() || p.Checker.Program != nil) && !p.Scoring.Optimises()
}

// LimitsOf returns the limits for one case.
func (p *Problem) LimitsOf(c Case) Limits {
	limits := p.Limits
	if c.Limits != nil && c.Limits.Time != 0 {
		limits.Time, limits.Wall = c.Limits.Time, 0
	}
	if c.Limits != nil && c.Limits.Memory != 0 {
		limits.Memory = c.Limits.Memory
	}
	return limits
}

// KeepsBytes reports whether a case's bytes matter, so that its text must not be normalised.
func (p *Problem) KeepsBytes(c Case) bool { return c.Raw || p.Checker.Name == "exact" }
